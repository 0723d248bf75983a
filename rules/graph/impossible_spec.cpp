#include "rules/graph_subject.h"
#include "rules/rule.h"

namespace spacklint::rules::impossible_spec {
namespace {

void check(GraphSubject& subject) {
  for (const audit::Fault* fault : subject.faults) {
    if (fault->verdict == audit::Verdict::Impossible && !fault->is_cycle())
      report_graph_fault(subject, *fault, "can never be concretized");
  }
}

}  // namespace

extern const Rule rule = {
    {.name = "impossible-spec",
     .topic = "graph",
     .on_by_default = false,
     .summary = "A package, version or variant value that can never be concretized",
     .explanation = R"(
No choice of versions, variants and providers for the package and its dependencies works, on any
host. The related lines are the proof. A package that fails only because a dependency does is named
in the dependency's finding, and gets none of its own. If a single `conflicts` or `requires` of the
recipe rules something out, that is deliberate and is not reported.)"},
    check};

}  // namespace spacklint::rules::impossible_spec
