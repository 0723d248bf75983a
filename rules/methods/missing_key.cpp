#include "rules/rule.h"
#include "rules/support/method_faults.h"

namespace spacklint::rules::missing_key {
namespace {

using python::Kind;

/// Whether code may add to the table that `look_up` reads, in a way that the evaluator does not
/// see.
bool may_grow(const python::SyntaxTree& tree, std::string_view look_up) {
  const std::string_view table = look_up.substr(0, look_up.find('['));
  return std::ranges::any_of(tree.nodes(), [&](const python::Node& node) {
    if (node.kind == Kind::Assign && node[0].kind == Kind::Subscript)
      return tree.text(node[0][0]) == table;
    return node.kind == Kind::Attribute && tree.text(node[0]) == table &&
           is_one_of(tree.text(node[1]), {"update", "setdefault"});
  });
}

void check(LinkSubject& subject) {
  for (const MethodFailure& failure : subject.shared<Failures>().all) {
    const auto* read = failure.as<MethodFault>();
    if (read != nullptr && read->raise.cause == python::Raise::Cause::Data &&
        !may_grow(*subject.recipe.syntax, failure.place.text()))
      report_failure(subject, failure, read->raise.message, "add the key, or use .get()");
  }
}

}  // namespace

extern const Rule rule = {{.name = "missing-key",
                           .topic = "methods",

                           .summary = "A table that lacks a key which a method can ask it for",
                           .explanation = R"x(
The key is the value of a variant, or a string that depends on a branch, and the dict has no entry for
one of its values. The finding gives a configuration in which Python raises KeyError.)x",
                           .wrong = R"x(
variant("size", default="small", values=("small", "large"), description="The size")

def configure_args(self):
    return [{"small": "--int=4"}[self.spec.variants["size"].value]])x",
                           .right = R"x(
variant("size", default="small", values=("small", "large"), description="The size")

def configure_args(self):
    return [{"small": "--int=4", "large": "--int=8"}[self.spec.variants["size"].value]])x"},
                          check};

}  // namespace spacklint::rules::missing_key
