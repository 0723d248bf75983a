#include "rules/source_subject.h"

namespace spacklint::rules::unpackaged_dependency {
namespace {

using namespace upstream;

void check(SourceSubject& subject) {
  const Inspection& inspection = subject.inspection;
  std::set<std::string_view> reported;
  for_each_want(
      inspection, [](const Need&) { return true; },
      [&](const Want& want) {
        const Need& need = want.need;
        if (!want.package.empty() || reported.contains(need.name) || !is_unmet(inspection, want))
          return;
        reported.insert(need.name);
        subject.report(inspection.version.site, need.name,
                       fmt::format("{} needs {}, for which no package is known",
                                   subject.spec_of(want.configuration), need.name),
                       need.line, "asked for here");
      });
}

}  // namespace

extern const Rule rule = {
    .info = {.name = "unpackaged-dependency",
             .topic = "source",
             .severity = Severity::Note,
             .summary = "The sources require something for which no package is known",
             .explanation = R"(
Reported by `spacklint source` if no package has the name that upstream uses, neither as its own nor
in its `pypi`, `cran`, `libraries` or `executables`. Write a recipe for it, or depend
on the package that has it under another name.)"},
    .check = check};

}  // namespace spacklint::rules::unpackaged_dependency
