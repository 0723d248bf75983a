#include "rules/rule.h"
#include "rules/support/clash_report.h"

namespace spacklint::rules::unbuildable_version {
namespace {

void check(LinkSubject& subject) {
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
Several constraints together leave no way to concretize it. A version that one `conflicts` retires by
itself is deliberate, and is not reported. Of versions that fail for one reason, the highest is shown.)",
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
