#include "rules/rule.h"

namespace spacklint::rules::limit_exceeded {
namespace {

void check(Subject& subject) {
  const auto& problem = subject.recipe.problem ? subject.recipe.problem : subject.methods().problem;
  if (problem && problem->kind == LoadProblem::Kind::Limit) {
    subject.report(problem->place, "the recipe was not fully checked: " + problem->message);
  }
}

}  // namespace

extern const Rule rule = {{.name = "limit-exceeded",
                           .topic = kFilesTopic,
                           .summary = "A recipe that exceeds one of spacklint's limits",
                           .explanation = R"(
Nesting, evaluation steps, memory and parse time are bounded, far above what real recipes need, so
that one file cannot stall a run. The other files are still checked.)",
                           .wrong = R"(
for n in range(10**12):
    conflicts(f"%gcc@{n}"))",
                           .right = R"(conflicts("%gcc"))"},
                          check};

}  // namespace spacklint::rules::limit_exceeded
