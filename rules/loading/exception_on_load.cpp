#include "rules/rule.h"
#include "rules/support/load_faults.h"

namespace spacklint::rules::exception_on_load {
namespace {

void check(Subject& subject) { report_faults(subject, LoadFault::Kind::Exception); }

}  // namespace

extern const Rule rule = {{.name = "exception-on-load",
                           .topic = "loading",
                           .summary = "Code that raises while the recipe is imported",
                           .explanation = R"(
The module and the class body run whenever Spack reads the recipe, so an exception there makes the
package unusable. Only code that certainly runs on Linux is reported.)",
                           .wrong = R"(
depends_on("zlib@" + Version("1.3")))",
                           .right = R"(
depends_on(f"zlib@{Version('1.3')}"))"},
                          check};

}  // namespace spacklint::rules::exception_on_load
