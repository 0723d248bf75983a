#include "lint/facts/condition.h"
#include "rules/rule.h"
#include "rules/support/clash_report.h"

namespace spacklint::rules::unbuildable_version {
namespace {

/// Reports a `conflicts` in a loop that names only fixed versions and has no condition. A conflict
/// that is meant to rule out versions altogether needs no loop, so this one has probably lost its
/// `when`.
void check_loops(Subject& subject) {
  const Recipe& recipe = subject.recipe;
  for (const python::Node& loop : recipe.syntax->nodes_of(python::Kind::For)) {
    for (const ConflictDirective* conflict : recipe.conflicts) {
      const Spec* spec = conflict->spec.spec();
      if (!recipe.owns(*conflict) || !loop.span.contains(conflict->site.span) ||
          !conflict->when.always() || spec == nullptr || !spec->name.empty() ||
          asks_beside_versions(*spec) ||
          !conflict->site.span.contains(conflict->spec.text->origin.span) ||
          !conflict->spec.text->is_plain_literal() || !recipe.has_version_in(spec->versions))
        continue;
      subject.report(
          *conflict->spec.text, conflict->site,
          fmt::format("this conflict in a loop has no condition, so it rules out {} altogether",
                      conflict->spec.text->value),
          "add a when= with the loop's variable, so that each conflict has its own condition");
    }
  }
}

void check(LinkSubject& subject) {
  check_loops(subject);
  for (const Clash& clash : subject.clashes()) {
    if (clash.kind != Clash::Kind::Version) continue;
    report_clash(subject, clash, fmt::format("no configuration of {} is valid", clash.witness),
                 "the related lines together rule it out");
  }
}

}  // namespace

extern const Rule rule = {{.name = "unbuildable-version",
                           .topic = "logic",
                           .summary = "A declared version that has no valid configuration",
                           .explanation = R"(
Several constraints together leave no way to concretize the version. If a single `conflicts` rules
the version out, that is deliberate, and is reported only if the `conflicts` is in a loop. If
several versions fail for one reason, only the highest is reported.)",
                           .wrong = R"(
variant("shared", default=True, description="Build shared libraries")
conflicts("+shared", when="@:1")
conflicts("~shared"))",
                           .right = R"(
variant("shared", default=True, description="Build shared libraries")
conflicts("+shared", when="@:1")
conflicts("~shared", when="@2:"))"},
                          check};

}  // namespace spacklint::rules::unbuildable_version
