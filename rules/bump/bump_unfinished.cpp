#include "rules/release_subject.h"

namespace spacklint::rules::bump_unfinished {
namespace {

void check(BumpSubject& subject) {
  for (const upstream::Amendment& each : subject.bump.amendments) {
    if (!each.edits.empty()) continue;
    Finding& finding = subject.report(each, fmt::format("{} {}", subject.spec(), each.reason));
    finding.help = each.is_optional
                       ? "depend on it, or turn it off"
                       : "edit the recipe yourself, since spacklint could not do that safely";
    if (each.is_optional) finding.severity = Severity::Note;
  }
}

}  // namespace

extern const Rule rule = {
    .info = {.name = "bump-unfinished",
             .topic = "bump",
             .severity = Severity::Warning,
             .summary = "The new version needs an edit that a person has to make",
             .explanation = R"(
Reported by `spacklint bump` if a line that needs an edit is computed or inherited, or if the edit
would change another version. It also reports a resource or a dependency whose condition ends at
the version before the new one, where upstream's files do not say why. The finding is a note if it
is about a library that the new release may use, but works without.)"},
    .check = check};

}  // namespace spacklint::rules::bump_unfinished
