#include "rules/rule.h"
#include "rules/support/load_faults.h"

namespace spacklint::rules::invalid_class {
namespace {

void check(Subject& subject) { report_faults(subject, LoadFault::Kind::Class); }

}  // namespace

extern const Rule rule = {{.name = "invalid-class",
                           .topic = "loading",
                           .summary = "A package class that Python or Spack cannot make or use",
                           .explanation = R"(
A class is reported if its bases have no consistent order, are not classes, mix a package with a
builder, or give it no build system. It is also reported if it has both `executables` and
`libraries`.)",
                           .wrong = R"(
executables = ["^demo$"]
libraries = ["libdemo"])",
                           .right = R"(executables = ["^demo$"])"},
                          check};

}  // namespace spacklint::rules::invalid_class
