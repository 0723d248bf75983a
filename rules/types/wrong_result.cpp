#include "rules/rule.h"
#include "rules/support/method_faults.h"

namespace spacklint::rules::wrong_result {
namespace {

void check(LinkSubject& subject) {
  report_mistakes(subject, python::Mistake::Cause::Result);
  for (const MethodFailure& failure : subject.shared<Failures>().all) {
    if (const auto* end = failure.as<MethodMistake>())
      report_failure(subject, failure, end->mistake.message, "");
  }
}

}  // namespace

extern const Rule rule = {{.name = "wrong-result",
                           .topic = "types",
                           .needs_every_line = true,
                           .summary = "A hook that returns what Spack cannot use",
                           .explanation = R"(
`cmake_args`, `configure_args`, `build_targets` and their kin must return a flat list of strings,
`flag_handler` a tuple of three, and `libs` and `headers` no plain string. A hook that ends without a
`return` is reported with a configuration in which it does.)",
                           .wrong = R"x(
def configure_args(self):
    return "--disable-gui")x",
                           .right = R"x(
def configure_args(self):
    return ["--disable-gui"])x"},
                          check};

}  // namespace spacklint::rules::wrong_result
