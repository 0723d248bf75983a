#include "rules/trial_subject.h"

namespace spacklint::rules::trial_fetch_failed {
namespace {

void check(TrialSubject& subject) {
  if (subject.failed_itself(trial::Outcome::FetchFailed)) subject.report();
}

}  // namespace

extern const Rule rule = {.info = {.name = "trial-fetch-failed",
                                   .topic = "trial",
                                   .withholds_a_pass = true,
                                   .summary = "Spack cannot download or unpack a source",
                                   .explanation = R"(
Every mirror and URL failed for the `version`, `resource` or `patch` that the finding points at.
For a `manual_download` package this is only a note.)"},
                          .check = check};

}  // namespace spacklint::rules::trial_fetch_failed
