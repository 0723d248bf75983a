#include "rules/source_subject.h"

namespace spacklint::rules::dropped_dependency {
namespace {

using namespace upstream;

void check(SourceSubject& subject) {
  const Inspection& inspection = subject.inspection;
  for (const DependencyDirective* line : dropped_lines(inspection)) {
    Finding& finding = subject.report(line->site, std::string(line->name()),
                                      fmt::format("{}@{} does not ask for {}", subject.recipe.name,
                                                  inspection.version.version.text(), line->name()));
    finding.help = "limit the line to the versions that need it";
    subject.offer_edits(finding, [&](RecipeEditor& editor) {
      return editor.close(*line, {subject.recipe, inspection.version.version});
    });
  }
}

}  // namespace

extern const Rule rule = {
    .info = {.name = "dropped-dependency",
             .topic = "source",
             .severity = Severity::Note,
             .summary = "The recipe keeps a dependency that this release does not list",
             .explanation = R"(
Reported by `spacklint source` for a Python, R or Perl package whose list of needs was read in full.
A `depends_on` is reported if it also applies to an older version, has the type `run`, and depends
on no variant. A package that upstream lists as optional is not reported.)"},
    .check = check};

}  // namespace spacklint::rules::dropped_dependency
