#include "rules/rule.h"
#include "rules/support/clash_report.h"

namespace spacklint::rules::unsatisfiable_variant {
namespace {

void check(LinkSubject& subject) {
  for (const Clash& clash : subject.clashes()) {
    if (clash.kind != Clash::Kind::Variant) continue;
    report_clash(subject, clash, fmt::format("{} can never be chosen", clash.witness),
                 "remove it, or mend what rules it out");
  }
}

}  // namespace

extern const Rule rule = {{.name = "unsatisfiable-variant",
                           .topic = "logic",
                           .severity = Severity::Warning,
                           .summary = "A variant value that can be chosen in no version",
                           .explanation = R"(
The variant's conditions and the package's constraints leave no configuration that has the value. A
value that one `conflicts` forbids by itself is deliberate, and is not reported. Where the proof
needs a declared version, the message says so.)",
                           .wrong = R"(
variant("gui", default=False, when="@2:", description="Build the viewer")
variant("opengl", default=False, when="+gui", description="Draw with OpenGL")
conflicts("+opengl", when="@2")
conflicts("+gui", when="@3:"))",
                           .right = R"(
variant("gui", default=False, when="@2:", description="Build the viewer")
variant("opengl", default=False, when="+gui", description="Draw with OpenGL")
conflicts("+gui", when="@3:"))"},
                          check};

}  // namespace spacklint::rules::unsatisfiable_variant
