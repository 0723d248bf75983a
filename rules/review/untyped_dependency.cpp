#include "lint/api/packages.h"
#include "lint/edit/editor.h"
#include "rules/rule.h"
#include "rules/support/names.h"

namespace spacklint::rules::untyped_dependency {
namespace {

void check(LinkSubject& subject) {
  const Recipe& recipe = subject.recipe;
  if (!recipe.exports.classes.has("PythonPackage")) return;
  for (const DependencyDirective* line : recipe.dependencies) {
    if (!recipe.owns(*line) || line->types != (kBuild | kLink) ||
        !line->name().starts_with("py-") || contains(line->call.text(), "type") ||
        (recipe.edge_to(line->name())->types & kRun) != 0)
      continue;
    const Outline* module = subject.view.outline_of(line->name());
    if (module == nullptr || !has_compiled_parts(*module) ||
        api::is_listed_as("build-tool", line->name()))
      continue;
    Finding& finding = subject.report(
        *line->spec.text, line->site,
        fmt::format("{} has no type, so it is not there to run with", line->name()),
        R"(write type=("build", "run"), with "link" if the package compiles against it)");
    subject.offer_edits(finding, Applicability::Unsafe, [&](RecipeEditor& editor) {
      editor.set_types(*line, kBuild | kLink | kRun);
    });
  }
}

}  // namespace

extern const Rule rule = {{.name = "untyped-dependency",
                           .topic = kReviewTopic,
                           .severity = Severity::Note,
                           .on_by_default = false,
                           .summary = "A Python package that depends on another without `type=`",
                           .explanation = R"x(
The default types are build and link, so the module is not on the installed package's search path.
`wrong-dependency-type` warns where the module has nothing to link to, and this note covers the rest.
The unsafe fix adds the type run. Source: the notes on reviews in spack-packages, "Spack Conventions".)x"},
                          check};

}  // namespace spacklint::rules::untyped_dependency
