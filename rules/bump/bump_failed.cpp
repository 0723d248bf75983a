#include "rules/release_subject.h"

namespace spacklint::rules::bump_failed {
namespace {

void check(BumpSubject& subject) {
  const upstream::Bump& bump = subject.bump;
  if (bump.failure.empty()) return;
  subject.report(
      "",
      fmt::format("{} added to {}: {}",
                  bump.version.empty() ? "no version was" : "version " + bump.version + " was not",
                  bump.target.name, bump.failure),
      bump.location);
}

}  // namespace

extern const Rule rule = {.info = {.name = "bump-failed",
                                   .topic = "bump",
                                   .severity = Severity::Error,
                                   .summary = "A version could not be added",
                                   .explanation = R"(
Reported by `spacklint bump` if the releases are not known, the download fails, or the recipe's versions are
written in a form that spacklint cannot continue. The recipe is left as it was, and the run goes on with the others.)"},
                          .check = check};

}  // namespace spacklint::rules::bump_failed
