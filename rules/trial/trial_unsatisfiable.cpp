#include "rules/trial_subject.h"

namespace spacklint::rules::trial_unsatisfiable {
namespace {

void check(TrialSubject& subject) {
  if (subject.failed_itself(trial::Outcome::Unsatisfiable)) subject.report();
}

}  // namespace

extern const Rule rule = {.info = {.name = "trial-unsatisfiable",
                                   .topic = "trial",
                                   .summary = "Spack cannot concretize the spec",
                                   .explanation = R"(
No configuration meets the spec, the recipes and the Spack configuration together. The finding
points at the `conflicts`, `requires` or `depends_on` that stands in the way, and lists the other
lines that take part.)"},
                          .check = check};

}  // namespace spacklint::rules::trial_unsatisfiable
