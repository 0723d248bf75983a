#include "rules/release_subject.h"

namespace spacklint::rules::bump_edit {
namespace {

void check(BumpSubject& subject) {
  for (const upstream::Amendment& each : subject.bump.amendments) {
    if (each.edits.empty()) continue;
    // The message is worded to be true whether the edit was written to the file or is only shown.
    subject.report(each, fmt::format("{} {}; the edit is to {}", subject.spec(),
                                     each.reason.empty() ? "is new" : each.reason,
                                     fmt::join(each.deeds, ", and to ")));
  }
}

}  // namespace

extern const Rule rule = {.info = {.name = "bump-edit",
                                   .topic = "bump",
                                   .severity = Severity::Note,
                                   .summary = "An edit that `bump` has made, and its reason",
                                   .explanation = R"(
Reported by `spacklint bump` for the new version's line, and for each other line that it has added or changed.
The related place is upstream's line that asks for the edit.)"},
                          .check = check};

}  // namespace spacklint::rules::bump_edit
