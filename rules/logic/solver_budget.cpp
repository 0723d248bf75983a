#include "rules/rule.h"
#include "rules/support/clash_report.h"
#include "rules/support/method_faults.h"

namespace spacklint::rules::solver_budget {
namespace {

void check(LinkSubject& subject) {
  subject.clashes();
  if (subject.questions().near.ran_out() || subject.shared<Failures>().ran_out) {
    subject.report(subject.recipe.class_name,
                   "the solver's budget ran out, so the logic rules may have missed something");
  }
}

}  // namespace

extern const Rule rule = {{.name = "solver-budget",
                           .topic = "logic",
                           .severity = Severity::Note,
                           .summary = "A recipe too large for the logic rules to finish",
                           .explanation = R"(
The rules of the topic `logic` may have missed a fault, but each finding that they did report is
true. The budget counts work, not time, so it ends at the same place on every machine.)"},
                          check};

}  // namespace spacklint::rules::solver_budget
