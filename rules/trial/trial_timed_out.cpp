#include "rules/trial_subject.h"

namespace spacklint::rules::trial_timed_out {
namespace {

void check(TrialSubject& subject) {
  if (subject.failure.verdict.outcome != trial::Outcome::TimedOut) return;
  subject.report(fmt::format("the limit is {} s", subject.failure.limit.count())).help =
      "raise --max-time, if it was making progress";
}

}  // namespace

extern const Rule rule = {.info = {.name = "trial-timed-out",
                                   .topic = "trial",
                                   .summary = "The trial ran past its time limit",
                                   .explanation = R"(
Spack and all that it had started were stopped. The limit is `--max-time`, and covers the solve and
the dependencies too. Dependencies that were finished are kept for the next run.)"},
                          .check = check};

}  // namespace spacklint::rules::trial_timed_out
