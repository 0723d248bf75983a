#include "rules/source_subject.h"

namespace spacklint::rules::lifted_cap {
namespace {

using namespace upstream;

void check(SourceSubject& subject) {
  for (const RangeVerdict& verdict : subject.range_verdicts()) {
    if (verdict.kind != RangeVerdict::Kind::KeepsACap) continue;
    Finding& finding = subject.report_range(
        verdict, fmt::format("keeps out {}@{}", verdict.package, verdict.example));
    finding.help = "limit the upper bound to the versions that have it";
    subject.offer_dependency(finding, verdict.want(), true);
  }
}

}  // namespace

extern const Rule rule = {
    .info = {.name = "lifted-cap",
             .topic = "source",
             .severity = Severity::Note,
             .summary = "The recipe keeps an upper bound that this release does not have",
             .explanation = R"(
Reported by `spacklint source` for a Python project, if a `depends_on` rules out a version of the
dependency that this release accepts, and the line also applies to an older release. If only the
older release needs the bound, limit the line to that release with `when=`. If the bound avoids a
fault that upstream does not know of, ignore the note with a comment.)"},
    .check = check};

}  // namespace spacklint::rules::lifted_cap
