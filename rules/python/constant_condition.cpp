#include "lint/python/nodes.h"
#include "rules/rule.h"
#include "rules/support/variants.h"

namespace spacklint::rules::constant_condition {
namespace {

using python::Kind;
using python::Node;
using VariantKind = VariantDirective::Kind;

void check_operand(LinkSubject& subject, const Node& written) {
  const python::SyntaxTree& tree = *subject.recipe.syntax;
  const Node& node = written.bare();
  if (node.kind == Kind::Boolean) {
    check_operand(subject, node[0]);
    check_operand(subject, node[2]);
  } else if (node.kind == Kind::String && !content_of(tree, node).empty()) {
    subject.report(tree.place(node), fmt::format("the string {} is always true", tree.text(node)),
                   "each side of `and` and `or` needs a test of its own, such as `in spec`");
  } else if (node.kind == Kind::FormatString || (node.kind == Kind::Tuple && node.size() > 0)) {
    const bool may_be_empty = node.kind == Kind::Tuple
                                  ? tree.text(node[0]).starts_with('*')
                                  : !std::ranges::any_of(node.children(), [](const Node& part) {
                                      return part.kind == Kind::Characters;
                                    });
    if (!may_be_empty)
      subject.report(tree.place(node), fmt::format("this {} is always true",
                                                   node.kind == Kind::Tuple ? "tuple" : "string"));
  } else if (node.kind == Kind::Call && tree.text(node[0]) == "when") {
    subject.report(tree.place(node), "when() is always true, so it tests nothing here",
                   R"(write one spec in `with when(...)`, as in "@1,3", or two blocks)");
  } else if (node.kind == Kind::Attribute && tree.text(node[1]) == "satisfies") {
    subject.report(tree.place(node), "satisfies is not called, so this is always true");
  }
}

void check_syntax(LinkSubject& subject) {
  const python::SyntaxTree& tree = *subject.recipe.syntax;
  for (const Kind kind : {Kind::If, Kind::Elif, Kind::While, Kind::IfClause, Kind::Not}) {
    for (const Node& node : tree.nodes_of(kind)) check_operand(subject, node[0]);
  }
  for (const Node& node : tree.nodes_of(Kind::Conditional)) check_operand(subject, node[1]);
  for (const Node& node : tree.nodes_of(Kind::Boolean)) {
    // `test and "a" or "b"` is an old form of the conditional expression, so a left operand that is
    // itself an `and` or an `or` is not checked.
    if (node[0].bare().kind != Kind::Boolean) check_operand(subject, node[0]);
  }
}

void check_variant_use(LinkSubject& subject, const SpecUse& use) {
  const std::string_view name = use.variant->value;
  const auto is_always = [&](const auto& test) {
    return !some_definition_may(subject, package_of(subject, use.receiver), name,
                                [&](const VariantDirective& variant) { return !test(variant); });
  };
  const auto is_a = [&](VariantKind kind) {
    return is_always([&](const VariantDirective& variant) { return variant.kind == kind; });
  };
  if (use.kind == SpecUse::Kind::VariantAsTest) {
    subject.report(use.site, fmt::format("the variant object of '{}' is always true", name),
                   "test its .value");
  } else if (use.kind == SpecUse::Kind::HasVariant &&
             name.find_first_of("+~=") != std::string_view::npos) {
    subject.report(use.site, fmt::format("'{}' is a spec, and never the name of a variant", name),
                   fmt::format("use spec.satisfies(\"{}\")", name));
  } else if (use.kind == SpecUse::Kind::VariantEquals) {
    subject.report(use.site, fmt::format("the variant object of '{}' never equals a string", name),
                   "compare its .value");
  } else if (use.kind == SpecUse::Kind::ValueEquals && is_a(VariantKind::Multi)) {
    subject.report(use.site,
                   fmt::format("the value of '{}' is a tuple, and never equals a string", name),
                   fmt::format("use spec.satisfies(\"{}={}\")", name, use.text->value));
  } else if (use.kind == SpecUse::Kind::ValueEquals && is_a(VariantKind::Boolean)) {
    subject.report(use.site,
                   fmt::format("the value of '{}' is a bool, and never equals a string", name),
                   fmt::format("use spec.satisfies(\"+{}\")", name));
  }
}

void check(LinkSubject& subject) {
  check_syntax(subject);
  for (const SpecUse& use : subject.methods().uses) {
    if (use.variant != nullptr && use.site.file == subject.recipe.file)
      check_variant_use(subject, use);
  }
}

}  // namespace

extern const Rule rule = {{.name = "constant-condition",
                           .topic = "python",
                           .summary = "A test that always comes out the same",
                           .explanation = R"(
In `"+a" or "+b" in spec`, the first string is a test of its own, and is always true.
`spec.variants["a"]` without `.value` is always true as well. The value of a multi-valued variant
is a tuple, so it never equals `"none"`. `"+a" in spec.variants` is always false, since the keys
there are bare names.)",
                           .wrong = R"(
def configure_args(self):
    return ["--old"] if "%gcc" or "platform=darwin" in self.spec else [])",
                           .right = R"(
def configure_args(self):
    return ["--old"] if "%gcc" in self.spec or "platform=darwin" in self.spec else [])"},
                          check};

}  // namespace spacklint::rules::constant_condition
