#include "rules/rule.h"
#include "rules/support/load_faults.h"

namespace spacklint::rules::failed_import {
namespace {

void check(Subject& subject) { report_faults(subject, LoadFault::Kind::Import); }

}  // namespace

extern const Rule rule = {
    {.name = "failed-import",
     .topic = "loading",
     .summary = "An import that fails in the target Spack",
     .explanation = R"(
The module or the name does not exist, or the imported recipe cannot itself be loaded. spacklint
knows the modules of each release of Spack, and reads those of the repositories. Any other library
may be installed, so for those it reports only what looks like a misspelling. Imports under `try`,
or under a test of the release or the system, are left alone. If the target is Spack 1.x alone, the
fix imports from where a module or a name has moved.)",
     .wrong = R"(from spack.build_systems.cmake import CMakeBuilder)",
     .right = R"(from spack_repo.builtin.build_systems.cmake import CMakeBuilder)"},
    check};

}  // namespace spacklint::rules::failed_import
