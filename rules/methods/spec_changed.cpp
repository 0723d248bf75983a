#include "rules/rule.h"
#include "rules/support/method_faults.h"

namespace spacklint::rules::spec_changed {
namespace {

void check(Subject& subject) {
  // Each method is reported once, since copying the spec once fixes all the changes in it.
  std::set<const MethodEntry*> seen;
  for (const auto& [mistake, reach] : subject.methods().mistakes) {
    if (mistake.cause == python::Mistake::Cause::SpecChanged && seen.insert(reach.entry).second)
      report_mistake(subject, mistake);
  }
}

}  // namespace

extern const Rule rule = {{.name = "spec-changed",
                           .topic = "methods",
                           .severity = Severity::Warning,
                           .summary = "A method that changes the concrete spec",
                           .explanation = R"(
`spec.compiler_flags["cflags"]` is the spec's own list. What is added to it stays there for later
phases, and changes what the spec's hash is worked out from.)",
                           .wrong = R"x(
def edit(self, spec, prefix):
    flags = spec.compiler_flags["cflags"]
    flags.append("-O2")
    env["CFLAGS"] = " ".join(flags))x",
                           .right = R"x(
def edit(self, spec, prefix):
    flags = spec.compiler_flags["cflags"] + ["-O2"]
    env["CFLAGS"] = " ".join(flags))x"},
                          check};

}  // namespace spacklint::rules::spec_changed
