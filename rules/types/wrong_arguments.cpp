#include "rules/rule.h"
#include "rules/support/method_faults.h"

namespace spacklint::rules::wrong_arguments {
namespace {

void check(Subject& subject) {
  report_faults(subject, python::Raise::Cause::Arguments);
  report_mistakes(subject, python::Mistake::Cause::Argument, Severity::Warning);
}

}  // namespace

extern const Rule rule = {{.name = "wrong-arguments",
                           .topic = "types",
                           .summary = "A call that does not fit its function",
                           .explanation = R"(
An argument is missing or left over, or a keyword is unknown, so Python raises TypeError. This covers
the recipe's own functions, Spack's in each release of the target, and the methods of strings, lists and
dicts. It is a warning where the call goes through but cannot do what is meant: `filter_file` with no
file, a value for `env.set` that is no string, a `-D` in the name given to `define`.)",
                           .wrong = R"x(
def install(self, spec, prefix):
    install_tree("fonts"))x",
                           .right = R"x(
def install(self, spec, prefix):
    install_tree("fonts", prefix.share.fonts))x"},
                          check};

}  // namespace spacklint::rules::wrong_arguments
