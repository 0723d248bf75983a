#include "rules/graph_subject.h"
#include "rules/rule.h"

namespace spacklint::rules::graph_budget {
namespace {

void check(GraphSubject& subject) {
  for (const audit::Fault* fault : subject.faults) {
    if (fault->verdict == audit::Verdict::Undecided)
      report_graph_fault(subject, *fault, "stayed undecided", "the search ran out of its budget");
  }
}

}  // namespace

extern const Rule rule = {
    {.name = "graph-budget",
     .topic = "graph",
     .severity = Severity::Note,
     .on_by_default = false,
     .summary = "A package, version or variant value that the solver could not decide",
     .explanation = R"(
The solver stopped before it had an answer. Ask `spacklint why` about the spec, since that command
searches for longer. The budget counts work, not time, so it ends at the same place on every
machine.)"},
    check};

}  // namespace spacklint::rules::graph_budget
