#include "rules/graph_subject.h"
#include "rules/rule.h"

namespace spacklint::rules::needs_deprecated {
namespace {

void check(GraphSubject& subject) {
  for (const audit::Fault* fault : subject.faults) {
    if (fault->verdict == audit::Verdict::NeedsDeprecated)
      report_graph_fault(subject, *fault, "can be concretized only with --deprecated");
  }
}

}  // namespace

extern const Rule rule = {
    {.name = "needs-deprecated",
     .topic = "graph",
     .severity = Severity::Warning,
     .on_by_default = false,
     .summary = "A package, version or variant value that needs a deprecated version",
     .explanation = R"(
Spack refuses the package, version or variant value unless `--deprecated` is given, and it becomes
impossible when the deprecated version is removed. Deprecate it as well, or let it use a later
version. A variant that only the package's own deprecated versions have is not reported.)"},
    check};

}  // namespace spacklint::rules::needs_deprecated
