#include "rules/rule.h"
#include "rules/support/method_faults.h"

namespace spacklint::rules::malformed_option {
namespace {

void check(Subject& subject) { report_mistakes(subject, python::Mistake::Cause::Option); }

}  // namespace

extern const Rule rule = {{.name = "malformed-option",
                           .topic = "methods",
                           .severity = Severity::Warning,
                           .summary = "A CMake argument that sets nothing, or not what it seems to",
                           .explanation = R"(
CMake takes `NAME=value` without a `-D` for a path and ignores it. Two options in one string are one
option with a strange value.)",
                           .wrong = R"x(
def cmake_args(self):
    return ["BUILD_TESTING=OFF"])x",
                           .right = R"x(
def cmake_args(self):
    return ["-DBUILD_TESTING=OFF"])x"},
                          check};

}  // namespace spacklint::rules::malformed_option
