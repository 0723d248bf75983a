#include "rules/trial_subject.h"

namespace spacklint::rules::trial_lost {
namespace {

void check(TrialSubject& subject) {
  if (subject.failure.verdict.outcome == trial::Outcome::Lost) subject.report();
}

}  // namespace

extern const Rule rule = {.info = {.name = "trial-lost",
                                   .topic = "trial",
                                   .withholds_a_pass = true,
                                   .summary = "The trial ended without a verdict",
                                   .explanation = R"(
Something outside Spack ended the trial: the kernel for lack of memory, `scancel`, Slurm's own time
limit or a failed node. This says nothing about the recipe. Run the trial again.)"},
                          .check = check};

}  // namespace spacklint::rules::trial_lost
