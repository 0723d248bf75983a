#include "rules/rule.h"
#include "rules/support/method_faults.h"

namespace spacklint::rules::invalid_regex {
namespace {

void check(Subject& subject) { report_faults(subject, python::Raise::Cause::Pattern); }

}  // namespace

extern const Rule rule = {{.name = "invalid-regex",
                           .topic = "types",
                           .summary = "A pattern that Python cannot compile",
                           .explanation = R"(
`filter_file` takes its first argument for a regular expression, unless it is given `string=True`. The
patterns given to the `re` module are checked too, and so are the groups that a replacement names.)",
                           .wrong = R"x(
def patch(self):
    filter_file("$(shell which gcc", "$(shell which cc", "Makefile"))x",
                           .right = R"x(
def patch(self):
    filter_file("$(shell which gcc", "$(shell which cc", "Makefile", string=True))x"},
                          check};

}  // namespace spacklint::rules::invalid_regex
