#include "upstream/reading_plan.h"

#include <fmt/format.h>

#include "lint/base/regex.h"
#include "lint/base/strings.h"
#include "lint/recipe/digest_algorithm.h"
#include "upstream/recipe/touched.h"

namespace spacklint::upstream {
namespace {

bool has_digest(const fetch::Source& source) {
  return source.kind == fetch::Source::Kind::File && !algorithm_of_digest(source.digest()).empty();
}

/// Spack unpacks by the ending of the name, and leaves a wheel or an installer as it is.
bool is_unpacked(const fetch::Source& source) {
  static const Regex kArchive(R"((?i)\.(tar|t[gbx]z2?|zip))");
  const Argument* expand = source.directive->argument("expand");
  return (expand == nullptr || expand->truth.value_or(true)) &&
         (!source.mirror_suffix || kArchive.search(*source.mirror_suffix));
}

}  // namespace

ReadingPlan::ReadingPlan(const RecipeView& checked, std::optional<RecipeView> earlier,
                         bool is_change, const SourceOptions& options)
    : view(checked), before(std::move(earlier)), inventory(fetch::Inventory::of(checked.recipe)) {
  const Recipe& recipe = view.recipe;
  std::vector<const VersionDirective*> whole = recipe.versions_on(kDefaultHost);
  if (!options.version.empty()) {
    std::erase_if(whole, [&](const VersionDirective* each) {
      return each->version != Version::parse(options.version);
    });
    if (whole.empty())
      throw Error(fmt::format("{} has no version {}", recipe.name, options.version));
  } else if (before && !options.all_versions) {
    whole = touched_versions(*before, view);
  } else if (!is_change && !options.all_versions) {
    whole = {recipe.preferred_version()};
  }
  const auto is_patched = [&](const VersionDirective& version) {
    return std::ranges::any_of(recipe.patches, [&](const PatchDirective* patch) {
      return patch->dependency.empty() && covers(*patch, version.version);
    });
  };
  for (const VersionDirective* version : recipe.versions_on(kDefaultHost)) {
    const bool is_whole = contains(whole, version);
    if (!is_whole && (is_change || !options.version.empty() || !is_patched(*version))) continue;
    const auto source = std::ranges::find(inventory.sources, version, &fetch::Source::directive);
    const bool is_readable =
        source != inventory.sources.end() && has_digest(*source) && is_unpacked(*source);
    readings.push_back({version, !is_whole, is_readable ? &*source : nullptr});
  }
  for (const fetch::Source& source : inventory.sources) {
    const auto patch = std::ranges::find(recipe.patches, source.directive);
    if (patch != recipe.patches.end() && (*patch)->dependency.empty() && has_digest(source) &&
        std::ranges::any_of(
            readings, [&](const Reading& each) { return covers(**patch, each.version->version); }))
      downloads.push_back(&source);
  }
}

}  // namespace spacklint::upstream
