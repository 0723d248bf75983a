#include "rules/source_subject.h"
#include "upstream/recipe/build_folder.h"

namespace spacklint::rules::missing_configure {
namespace {

using namespace upstream;

void check_script(SourceSubject& subject, const Configuration& configuration,
                  std::string_view folder) {
  const Inspection& inspection = subject.inspection;
  const Recipe& recipe = subject.recipe;
  const std::string source = path_within(folder, "configure.ac");
  if (!inspection.files.lacks(path_within(folder, "configure")) || !recipe.knows(kDependencies) ||
      overrides(recipe, "configure_abs_path") || overrides(recipe, "phases"))
    return;
  std::vector<std::string> lacking;
  for (const char* tool : {"autoconf", "automake", "libtool"}) {
    if (lines_on(inspection, configuration, tool, Truth::Maybe).empty()) lacking.emplace_back(tool);
  }
  // If the recipe has its own `autoreconf` method, only Autoconf is required, and only if the
  // sources have a `configure.ac`.
  if (overrides(recipe, "autoreconf"))
    std::erase_if(lacking, [&](const auto& tool) {
      return tool != "autoconf" || !inspection.files.has(source);
    });
  if (lacking.empty()) return;
  const bool has_source = inspection.files.has(source);
  Finding& finding = subject.report(
      inspection.version.site, "",
      fmt::format("{} has no configure script, and does not depend on {} to make one",
                  subject.spec_of(configuration), some_of(lacking)),
      {source}, has_source ? "the script's source" : "");
  if (!has_source) return;
  subject.offer_edits(finding, [&](RecipeEditor& editor) {
    return std::ranges::all_of(lacking, [&](const std::string& tool) {
      return meet(editor, inspection,
                  {configuration, {.kind = Need::Kind::Tool, .types = kBuild}, tool});
    });
  });
}

void check(SourceSubject& subject) {
  for (const Build& build : subject.inspection.builds) {
    if (build.runs_configure) check_script(subject, *build.configurations[0].first, build.folder);
  }
}

}  // namespace

extern const Rule rule = {
    .info = {.name = "missing-configure",
             .topic = "source",
             .summary =
                 "The sources have no `configure`, and the recipe lacks the tools to make one",
             .explanation = R"(
Reported by `spacklint source`. Spack then runs `autoreconf`, and refuses to unless `autoconf`,
`automake` and `libtool` are build dependencies. The fix adds those that are missing.)"},
    .check = check};

}  // namespace spacklint::rules::missing_configure
