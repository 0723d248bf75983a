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
Reported by `spacklint source` for a Python project, if a line that an older version shares keeps
out a declared version of a dependency that this release accepts. If the bound was the older
release's, limit the line to that. If a maintainer found the bound, ignore the note with a comment.)"},
    .check = check};

}  // namespace spacklint::rules::lifted_cap
