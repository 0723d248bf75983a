#include "rules/rule.h"
#include "rules/support/load_faults.h"

namespace spacklint::rules::invalid_directive {
namespace {

void check(Subject& subject) { report_faults(subject, LoadFault::Kind::Call); }

}  // namespace

extern const Rule rule = {{.name = "invalid-directive",
                           .topic = "declarations",
                           .summary = "A directive that Spack rejects",
                           .explanation = R"(
The recipe does not load: an argument is missing, one too many, of the wrong type or not among the
allowed values; the directive cannot stand in its `with` block; two licenses overlap; a package without
code has a checksum or a patch; or a package depends on itself.)",
                           .wrong = R"(depends_on("python", type=("build", "runtime")))",
                           .right = R"(depends_on("python", type=("build", "run")))"},
                          check};

}  // namespace spacklint::rules::invalid_directive
