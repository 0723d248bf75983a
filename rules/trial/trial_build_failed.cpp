#include "rules/trial_subject.h"

namespace spacklint::rules::trial_build_failed {
namespace {

void check(TrialSubject& subject) {
  if (subject.failed_itself(trial::Outcome::BuildFailed)) subject.report();
}

}  // namespace

extern const Rule rule = {
    .info = {.name = "trial-build-failed",
             .topic = "trial",
             .summary = "The package does not build, install or pass its tests",
             .explanation = R"(
The finding points at the recipe's line that was running, or at the class if the build system's
own code was. It quotes the first errors of the log.)"},
    .check = check};

}  // namespace spacklint::rules::trial_build_failed
