#include "rules/source_subject.h"

namespace spacklint::rules::dependency_range {
namespace {

using namespace upstream;
using Kind = RangeVerdict::Kind;

void report_pin(SourceSubject& subject, const RangeVerdict& verdict) {
  const DependencyDirective& line = *verdict.line;
  Finding& finding = subject.report_range(verdict, "pins it to " + verdict.example);
  const std::uint32_t end = line.spec.spec()->version_span.end;
  const Place last = line.spec.text->literal({end - 1, end});
  finding.help = fmt::format("write @{}:", verdict.example);
  if (last.file == subject.recipe.file && line.site.span.contains(last.span))
    subject.offer_fix(finding, Applicability::Unsafe, {last.file, {last.span.end, last.span.end}},
                      ":");
}

void check(SourceSubject& subject) {
  for (const RangeVerdict& verdict : subject.range_verdicts()) {
    if (verdict.kind == Kind::PinsTheFloor) {
      report_pin(subject, verdict);
    } else if (verdict.kind == Kind::AllowsNoneThatFits) {
      Finding& finding =
          subject.report_range(verdict, "allows no such version of " + verdict.package);
      finding.severity = Severity::Error;
      subject.offer_dependency(finding, verdict.want());
    } else if (verdict.kind == Kind::AllowsARefusedOne) {
      Finding& finding = subject.report_range(
          verdict, fmt::format("allows {}@{}", verdict.package, verdict.example));
      subject.offer_dependency(finding, verdict.want());
    }
  }
}

}  // namespace

extern const Rule rule = {
    .info = {.name = "dependency-range",
             .topic = "source",
             .severity = Severity::Warning,
             .summary = "A dependency's versions are not those that the sources ask for",
             .explanation = R"(
Reported by `spacklint source` if the recipe allows a declared version that upstream refuses, even
a deprecated one, or pins a version that upstream gives only as its lower bound, as when `@1.2:`
has lost its colon. It is an error if upstream refuses all that the recipe allows. Python, R, Perl,
CMake, Meson, Rust, Go and the Autotools are often externals. For those, a version counts, declared
or not, if long-lived systems still have it or the recipe states it as its lower bound.)"},
    .check = check};

}  // namespace spacklint::rules::dependency_range
