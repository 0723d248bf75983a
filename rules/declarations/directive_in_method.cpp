#include "lint/python/nodes.h"
#include "rules/rule.h"

namespace spacklint::rules::directive_in_method {
namespace {

void check(Subject& subject) {
  const python::SyntaxTree& tree = *subject.recipe.syntax;
  for (const LateDirective& late : subject.methods().directives) {
    // A function without `self` may be a helper that a class's body calls.
    const python::Node* function = function_around(tree, late.call.span);
    if (function == nullptr || (*function)[1].size() == 0 || tree.text((*function)[1][0]) != "self")
      continue;
    subject.report(late.call,
                   fmt::format("{}() in a method does not apply to this package", late.name),
                   "move it to the class's body, with a when=");
  }
}

}  // namespace

extern const Rule rule = {{.name = "directive-in-method",
                           .topic = "declarations",
                           .summary = "A directive that is called from a method",
                           .explanation = R"(
Directives are collected while the class is defined. One that is called during a build comes too late,
and is at best ignored.)",
                           .wrong = R"(
def configure_args(self):
    if self.spec.satisfies("platform=darwin"):
        depends_on("zlib")
    return [])",
                           .right = R"(depends_on("zlib", when="platform=darwin"))"},
                          check};

}  // namespace spacklint::rules::directive_in_method
