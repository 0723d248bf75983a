#include "rules/rule.h"
#include "rules/support/method_faults.h"

namespace spacklint::rules::invalid_format {
namespace {

void check(Subject& subject) {
  report_faults(subject, python::Raise::Cause::Format);
  report_mistakes(subject, python::Mistake::Cause::UnusedArgument, Severity::Warning);
}

}  // namespace

extern const Rule rule = {{.name = "invalid-format",
                           .topic = "types",
                           .summary = "A format string that does not fit its values",
                           .explanation = R"(
`%` and `format` raise if a field has no value, or a value is not of the field's type. A value that
`format` has no field for is dropped in silence, which is a warning.)",
                           .wrong = R"x(
def configure_args(self):
    return ["--with-paths=%s,%s" % self.prefix.include])x",
                           .right = R"x(
def configure_args(self):
    return ["--with-paths=%s,%s" % (self.prefix.include, self.prefix.lib)])x"},
                          check};

}  // namespace spacklint::rules::invalid_format
