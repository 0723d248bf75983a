#include "rules/rule.h"
#include "rules/support/method_faults.h"

namespace spacklint::rules::when_in_method {
namespace {

void check(Subject& subject) { report_mistakes(subject, python::Mistake::Cause::IdleCondition); }

}  // namespace

extern const Rule rule = {{.name = "when-in-method",
                           .topic = "methods",
                           .summary = "A `with when` block in a method",
                           .explanation = R"(
`with when(...)` adds a condition to the directives inside it, and does nothing to other code. In a
method, its block runs for every spec.)",
                           .wrong = R"x(
def cmake_args(self):
    with when("@:1"):
        return ["-DLEGACY=ON"])x",
                           .right = R"x(
def cmake_args(self):
    return ["-DLEGACY=ON"] if self.spec.satisfies("@:1") else [])x"},
                          check};

}  // namespace spacklint::rules::when_in_method
