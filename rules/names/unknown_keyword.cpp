#include "rules/rule.h"
#include "rules/support/load_faults.h"

namespace spacklint::rules::unknown_keyword {
namespace {

void check(Subject& subject) { report_faults(subject, LoadFault::Kind::Keyword); }

}  // namespace

extern const Rule rule = {{.name = "unknown-keyword",
                           .topic = "names",
                           .summary = "A keyword that a directive does not take",
                           .explanation = R"(
Spack either fails to load the recipe or ignores the argument. Before Spack 1.0, recipes kept data
of their own in ignored keywords, so in such recipes a keyword that Spack ignores is reported only
if it is a near miss of a real one.)",
                           .wrong = R"(depends_on("zlib", wehn="@2:"))",
                           .right = R"(depends_on("zlib", when="@2:"))"},
                          check};

}  // namespace spacklint::rules::unknown_keyword
