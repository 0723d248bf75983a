#include "lint/base/strings.h"
#include "lint/recipe/sources.h"
#include "rules/rule.h"

namespace spacklint::rules::unfetchable_version {
namespace {

void check(Subject& subject) {
  const Recipe& recipe = subject.recipe;
  // Early releases of Spack had looser rules for choosing a fetcher, so their recipes are not
  // checked.
  if (recipe.dialect == Dialect::Early || recipe.is_external_only()) return;
  std::vector<std::string_view> reported;
  const RecipeSources sources = find_sources(recipe, ArchiveUrls::Skip);
  for (const VersionSource& source : sources.versions) {
    const VersionDirective& version = *source.directive;
    if (source.fetcher != Fetcher::Invalid || !recipe.owns(version) ||
        contains(reported, source.problem) || (source.hosts & kDefaultHost) == 0) {
      continue;
    }
    reported.emplace_back(source.problem);
    subject.report(
        *version.name, version.site,
        fmt::format("Spack cannot fetch version {}: {}", version.name->value, source.problem));
  }
}

}  // namespace

extern const Rule rule = {
    {.name = "unfetchable-version",
     .topic = "declarations",
     .summary = "A version for which Spack can make no fetcher",
     .explanation = R"(
Either the recipe does not say where the version's source is, or the version mixes the keywords of
two ways to fetch, such as `git` and `sha256`. If several versions fail for one reason, only the
first is reported.)",
     .wrong = R"(version("main", branch="main"))",
     .right = R"(version("main", branch="main", git="https://demo.test/demo.git"))"},
    check};

}  // namespace spacklint::rules::unfetchable_version
