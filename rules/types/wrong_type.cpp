#include "rules/rule.h"
#include "rules/support/method_faults.h"

namespace spacklint::rules::wrong_type {
namespace {

void check(Subject& subject) {
  report_faults(subject, python::Raise::Cause::Type);
  report_mistakes(subject, python::Mistake::Cause::NeverEqual, Severity::Warning);
}

}  // namespace

extern const Rule rule = {{.name = "wrong-type",
                           .topic = "types",
                           .summary = "A value of a type that the operation refuses",
                           .explanation = R"(
Python raises TypeError: a Version is added to a string or ordered against one, a list or a number is
passed to an executable, a Prefix is called, `None` is iterated over. A comparison that can never be
true, such as of a Version with a string, is a warning. Only a type that the value has on every path
counts.)",
                           .wrong = R"x(
def url_for_version(self, version):
    return "https://demo.test/v" + version.up_to(2) + ".tar.gz")x",
                           .right = R"x(
def url_for_version(self, version):
    return f"https://demo.test/v{version.up_to(2)}.tar.gz")x"},
                          check};

}  // namespace spacklint::rules::wrong_type
