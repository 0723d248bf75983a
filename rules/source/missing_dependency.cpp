#include "rules/source_subject.h"

namespace spacklint::rules::missing_dependency {
namespace {

using namespace upstream;

void check(SourceSubject& subject) {
  const auto is_package = [](const Need& need) { return need.kind != Need::Kind::Language; };
  for_each_want(subject.inspection, is_package, [&](const Want& want) {
    subject.report_unmet(want, "needs " + want.need.name, "asked for here");
  });
}

}  // namespace

extern const Rule rule = {
    .info = {.name = "missing-dependency",
             .topic = "source",
             .severity = Severity::Warning,
             .summary = "The sources require a package that the recipe does not provide",
             .explanation = R"(
Reported by `spacklint source`, for a Python or R requirement that is no direct dependency, and for
a library, a tool or a Perl module that the build requires and cannot see. The build sees the
libraries that its link dependencies link, and the programs and modules that any dependency runs
with, but not the libraries of a build tool. The fix adds the `depends_on`.)"},
    .check = check};

}  // namespace spacklint::rules::missing_dependency
