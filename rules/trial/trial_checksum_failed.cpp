#include "rules/trial_subject.h"

namespace spacklint::rules::trial_checksum_failed {
namespace {

void check(TrialSubject& subject) {
  if (subject.failed_itself(trial::Outcome::ChecksumFailed)) subject.report();
}

}  // namespace

extern const Rule rule = {.info = {.name = "trial-checksum-failed",
                                   .topic = "trial",
                                   .withholds_a_pass = true,
                                   .summary = "A download does not match its checksum",
                                   .explanation = R"(
The finding points at the digest, and gives the one that Spack computed. Find out why the file
differs before you change the recipe.)"},
                          .check = check};

}  // namespace spacklint::rules::trial_checksum_failed
