#include "lint/python/nodes.h"
#include "rules/rule.h"

namespace spacklint::rules::invalid_test {
namespace {

using python::Kind;
using python::Node;

void check(Subject& subject) {
  if (!subject.is_current()) return;
  const python::SyntaxTree& tree = *subject.recipe.syntax;
  for (const OwnClass& own : subject.own_classes()) {
    for (const ClassMember& member : own.members) {
      if (member.name == "build_time_test_callbacks") {
        for (const Node& item : member.node->children()) {
          if (item.kind == Kind::String && content_of(tree, item).starts_with("test_"))
            subject.report(tree.place(item),
                           fmt::format("{} is a stand-alone test, and cannot run at build time",
                                       content_of(tree, item)));
        }
      }
      if (!member.is_method() || !member.name.starts_with("test_") || own.is_builder) continue;
      const bool does_something =
          std::ranges::any_of(member.node->back().children(), [](const Node& statement) {
            return statement.kind != Kind::Pass &&
                   !(statement.kind == Kind::Expression && is_string(statement[0]));
          });
      if (!does_something)
        subject.report(member.place, fmt::format("{} tests nothing", member.name),
                       "write it, or remove it");
    }
  }
}

}  // namespace

extern const Rule rule = {{.name = "invalid-test",
                           .topic = "conventions",
                           .severity = Severity::Warning,
                           .summary = "A stand-alone test that is empty, or is run at build time",
                           .explanation = R"(
A `test_` method runs on the installed package. An empty one always passes, and one that is listed in
`build_time_test_callbacks` runs before there is anything to test.)",
                           .wrong = R"(
def test_demo(self):
    """Runs the demo."""
    pass)",
                           .right = R"(
def test_demo(self):
    """Runs the demo."""
    which("demo")())"},
                          check};

}  // namespace spacklint::rules::invalid_test
