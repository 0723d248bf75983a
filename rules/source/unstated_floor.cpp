#include "rules/source_subject.h"

namespace spacklint::rules::unstated_floor {
namespace {

using namespace upstream;

void check(SourceSubject& subject) {
  for (const RangeVerdict& verdict : subject.range_verdicts()) {
    if (verdict.kind != RangeVerdict::Kind::LacksTheFloor) continue;
    Finding& finding = subject.report_range(verdict, "allows an older " + verdict.package);
    subject.offer_dependency(finding, verdict.want());
  }
}

}  // namespace

extern const Rule rule = {
    .info = {.name = "unstated-floor",
             .topic = "source",
             .severity = Severity::Note,
             .summary = "The sources have a lower bound that the recipe does not state",
             .explanation = R"(
Reported by `spacklint source` if upstream refuses only versions that no recipe declares, or
tools that are older than those of long-lived systems. Spack seldom builds those, but it uses one
that a site has as an external or has installed before. If a likelier version is refused, the finding
is `dependency-range`. The fix adds the `depends_on`.)"},
    .check = check};

}  // namespace spacklint::rules::unstated_floor
