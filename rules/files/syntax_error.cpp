#include "lint/python/syntax.h"
#include "rules/rule.h"

namespace spacklint::rules::syntax_error {
namespace {

void check(Subject& subject) {
  const Recipe& recipe = subject.recipe;
  if (recipe.problem && recipe.problem->kind == LoadProblem::Kind::Syntax) {
    subject.report(recipe.problem->place, recipe.problem->message);
  }
  if (recipe.syntax == nullptr || recipe.dialect == Dialect::Early) return;
  for (const python::Node& node : recipe.syntax->nodes_of(python::Kind::Python2)) {
    if (!contains(recipe.syntax->text(node), ">>")) {
      subject.report(recipe.syntax->place(node), "this statement is Python 2",
                     "call it as a function");
    }
  }
}

}  // namespace

extern const Rule rule = {
    {.name = "syntax-error",
     .topic = kFilesTopic,
     .summary = "A file that is not valid Python",
     .explanation = R"(
Spack cannot load the recipe, and spacklint cannot check it. A file that is not UTF-8 is reported
here too. Python 2 statements are accepted in recipes that still use `from spack import *`.)",
     .wrong = R"(variant("docs", default=False description="Build the manual"))",
     .right = R"(variant("docs", default=False, description="Build the manual"))"},
    check};

}  // namespace spacklint::rules::syntax_error
