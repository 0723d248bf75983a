#include "rules/rule.h"
#include "rules/support/load_faults.h"

namespace spacklint::rules::invalid_class {
namespace {

/// Whether the recipe only holds a base class for others, and so is never built.
bool is_only_a_base(const Subject& subject) {
  return subject.recipe.versions.empty() && !subject.importers().empty();
}

void check(Subject& subject) {
  for (const LoadFault& fault : subject.shared<LoadFaults>().all) {
    if (fault.kind == LoadFault::Kind::Class &&
        (fault.effect == LoadFault::Effect::StopsLoading || !is_only_a_base(subject)))
      report_fault(subject, fault);
  }
}

}  // namespace

extern const Rule rule = {{.name = "invalid-class",
                           .topic = "loading",
                           .summary = "A package class that Python or Spack cannot make or use",
                           .explanation = R"(
A class is reported if its bases have no consistent order, are not classes, mix a package with a
builder, or give it no build system. It is also reported if it has both `executables` and
`libraries`. A recipe that has no versions and that others import needs no build system.)",
                           .wrong = R"(
executables = ["^demo$"]
libraries = ["libdemo"])",
                           .right = R"(executables = ["^demo$"])"},
                          check};

}  // namespace spacklint::rules::invalid_class
