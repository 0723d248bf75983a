#include "rules/trial_subject.h"

namespace spacklint::rules::trial_dependency_failed {
namespace {

void check(TrialSubject& subject) {
  const trial::TrialVerdict& verdict = subject.failure.verdict;
  if (verdict.in_dependency() && verdict.outcome != trial::Outcome::TimedOut &&
      verdict.outcome != trial::Outcome::Lost)
    subject.report();
}

}  // namespace

extern const Rule rule = {
    .info = {.name = "trial-dependency-failed",
             .topic = "trial",
             .summary = "A dependency does not install, so the package was not tried",
             .explanation = R"(
The finding points at the `depends_on` that leads to the dependency, and lists the line of the
dependency's own recipe where it failed.)"},
    .check = check};

}  // namespace spacklint::rules::trial_dependency_failed
