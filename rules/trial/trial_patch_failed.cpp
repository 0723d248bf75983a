#include "rules/trial_subject.h"

namespace spacklint::rules::trial_patch_failed {
namespace {

void check(TrialSubject& subject) {
  if (subject.failed_itself(trial::Outcome::PatchFailed)) subject.report();
}

}  // namespace

extern const Rule rule = {.info = {.name = "trial-patch-failed",
                                   .topic = "trial",
                                   .summary = "A patch does not apply",
                                   .explanation = R"(
The finding points at the `patch` directive, or at the line of the `patch` method that raised.
After a version is added, the usual cure is an upper bound in the `when=`.)"},
                          .check = check};

}  // namespace spacklint::rules::trial_patch_failed
