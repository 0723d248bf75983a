#include "lint/python/nodes.h"
#include "lint/recipe/module.h"
#include "rules/rule.h"

namespace spacklint::rules::missing_docstring {
namespace {

bool is_documented(const python::SyntaxTree& tree, const python::Node& definition) {
  const python::Node* docstring = docstring_of(definition);
  return docstring != nullptr &&
         (docstring->kind != python::Kind::String || !trim(content_of(tree, *docstring)).empty());
}

void check(Subject& subject) {
  const python::SyntaxTree& tree = *subject.recipe.syntax;
  const python::Class& package = subject.recipe.evaluated->any();
  if (subject.recipe.dialect == Dialect::Early) return;
  if (!is_documented(tree, package.node) && package.scope.find("__doc__") == nullptr)
    subject.report(subject.recipe.class_name, "the package has no docstring",
                   "`spack info` shows it as the description");
  if (!subject.is_current()) return;
  for (const OwnClass& own : subject.own_classes()) {
    for (const ClassMember& member : own.members) {
      if (member.is_method() && member.name.starts_with("test_") && !own.is_builder &&
          !member.is_decorated && !is_documented(tree, *member.node)) {
        subject.report(member.place, fmt::format("{} has no docstring", member.name),
                       "`spack test` shows it as the test's purpose");
      }
    }
  }
}

}  // namespace

extern const Rule rule = {{.name = "missing-docstring",
                           .topic = "conventions",
                           .severity = Severity::Note,
                           .summary = "A package or a test without a docstring",
                           .explanation = R"(
Spack shows the docstrings of packages and tests to users, and its audit asks for both.)",
                           .wrong = R"(
def test_demo(self):
    which("demo")())",
                           .right = R"(
def test_demo(self):
    """Runs the demo."""
    which("demo")())"},
                          check};

}  // namespace spacklint::rules::missing_docstring
