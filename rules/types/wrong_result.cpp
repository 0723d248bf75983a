#include "lint/python/nodes.h"
#include "rules/rule.h"
#include "rules/support/method_faults.h"

namespace spacklint::rules::wrong_result {
namespace {

void check_attributes(Subject& subject) {
  const python::SyntaxTree& tree = *subject.recipe.syntax;
  for (const OwnClass& own : subject.own_classes()) {
    for (const ClassMember& member : own.members) {
      const python::Node& value = member.node->bare();
      if (value.kind != python::Kind::String || content_of(tree, value).size() < 2 ||
          !is_one_of(member.name,
                     {"build_targets", "install_targets", "import_modules", "executables", "tags"}))
        continue;
      Finding& finding = subject.report(
          tree.place(value),
          fmt::format("{} must be a list, so Spack takes each letter of this string for an item",
                      member.name),
          "put it in a list");
      finding.severity = member.name.ends_with("_targets") ? Severity::Error : Severity::Warning;
      subject.offer_fix(finding, Applicability::Unsafe, tree.place(*member.node),
                        fmt::format("[{}]", tree.text(value)));
    }
  }
}

void check(LinkSubject& subject) {
  const python::SyntaxTree& tree = *subject.recipe.syntax;
  report_mistakes(subject, python::Mistake::Cause::Result);
  check_attributes(subject);
  for (const MethodFailure& failure : subject.shared<Failures>().all) {
    const auto* end = failure.as<MethodMistake>();
    if (end == nullptr) continue;
    Finding& finding = report_failure(subject, failure, end->mistake.message, "");
    const python::Node* hook = function_around(tree, failure.place.span);
    const python::Node* last = nullptr;
    for (const python::Node& statement : tree.nodes_of(python::Kind::Return)) {
      if (hook != nullptr && hook->span.contains(statement.span) &&
          (last == nullptr || last->span < statement.span))
        last = &statement;
    }
    if (last != nullptr) relate(finding, tree.place(*last), "this is not always reached");
  }
}

}  // namespace

extern const Rule rule = {{.name = "wrong-result",
                           .topic = "types",
                           .needs_every_line = true,
                           .summary = "A hook that returns what Spack cannot use",
                           .explanation = R"(
`cmake_args`, `configure_args`, `build_targets` and their kin must return a flat list of strings,
`flag_handler` a tuple of three, and `libs` and `headers` no plain string. A hook that ends without
a `return` is reported with a configuration in which it does so. A string that is assigned to
`import_modules`, `executables` or `tags` in place of a list gets a warning.)",
                           .wrong = R"x(
def configure_args(self):
    return "--disable-gui")x",
                           .right = R"x(
def configure_args(self):
    return ["--disable-gui"])x"},
                          check};

}  // namespace spacklint::rules::wrong_result
