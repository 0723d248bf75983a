#include "rules/rule.h"
#include "rules/support/load_faults.h"

namespace spacklint::rules::deprecated_import {
namespace {

void check(Subject& subject) { report_faults(subject, LoadFault::Kind::Deprecation); }

}  // namespace

extern const Rule rule = {{.name = "deprecated-import",
                           .topic = "loading",
                           .severity = Severity::Warning,
                           .summary = "An import that Spack warns of, and will remove",
                           .explanation = R"(
Spack 1.x still has `llnl` and a few other old modules, and warns whenever it reads a recipe that
imports one. The fix takes the names from `spack.package` if it has them, and else from the module's
new place.)",
                           .wrong = R"(from llnl.util.filesystem import mkdirp)",
                           .right = R"(from spack.package import mkdirp)"},
                          check};

}  // namespace spacklint::rules::deprecated_import
