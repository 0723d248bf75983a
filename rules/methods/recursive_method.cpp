#include "rules/rule.h"
#include "rules/support/method_faults.h"

namespace spacklint::rules::recursive_method {
namespace {

void check(Subject& subject) { report_faults(subject, python::Raise::Cause::Recursion); }

}  // namespace

extern const Rule rule = {{.name = "recursive-method",
                           .topic = "methods",
                           .summary = "A method or a property that calls itself without end",
                           .explanation = R"(
Python raises RecursionError. Usually the method of the base class is meant.)",
                           .wrong = R"x(
def cmake_args(self):
    return self.cmake_args() + ["-DFAST=ON"])x",
                           .right = R"x(
def cmake_args(self):
    return super().cmake_args() + ["-DFAST=ON"])x"},
                          check};

}  // namespace spacklint::rules::recursive_method
