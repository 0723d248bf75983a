#include "upstream/reading_plan.h"

#include <fmt/format.h>

#include "fetchcheck/net/git_fetch.h"
#include "lint/base/regex.h"
#include "lint/base/strings.h"
#include "lint/recipe/digest_algorithm.h"
#include "upstream/recipe/patches.h"

namespace spacklint::upstream {
namespace {

bool has_digest(const fetch::Source& source) {
  return source.kind == fetch::Source::Kind::File && !algorithm_of_digest(source.digest()).empty();
}

/// Whether the download is unpacked before the build. Spack decides by the file's extension, and
/// leaves an installer as it is. A wheel counts too, since pip unpacks it.
bool is_unpacked(const fetch::Source& source) {
  if (!source.links.empty() && source.links[0].url.ends_with(".whl")) return true;
  static const Regex kArchive(R"((?i)\.(tar|t[gbx]z2?|zip))");
  return source.expands() && (!source.mirror_suffix || kArchive.search(*source.mirror_suffix));
}

/// Whether the source is a git checkout of a tag or a full commit id that can be fetched. A branch
/// is not read, since it moves, and its findings might not hold tomorrow.
bool is_pinned_checkout(const fetch::Source& source) {
  return source.kind == fetch::Source::Kind::Git && source.problem.empty() &&
         !source.links.empty() && fetch::refs_url(source.links[0].url) &&
         (fetch::is_commit_id(source.text("commit")) || !source.text("tag").empty());
}

}  // namespace

ReadingPlan::ReadingPlan(const RecipeView& checked, std::optional<RecipeView> earlier,
                         bool is_change, bool others_touch_it, const SourceOptions& options)
    : view(checked), before(std::move(earlier)), inventory(fetch::Inventory::of(checked.recipe)) {
  const Recipe& recipe = view.recipe;
  std::vector<const VersionDirective*> whole = recipe.versions_on(kDefaultHost);
  std::map<const VersionDirective*, Touch> touched;
  const bool compares = before && options.version.empty() && !options.all_versions;
  if (!options.version.empty()) {
    std::erase_if(whole, [&](const VersionDirective* each) {
      return each->version != Version::parse(options.version);
    });
    if (whole.empty())
      throw Error(fmt::format("{} has no version {}", recipe.name, options.version));
  } else if (compares) {
    touched = touched_versions(*before, view);
    if (!others_touch_it)
      std::erase_if(whole, [&](const auto* each) { return !touched.contains(each); });
    for (fetch::Source& source : inventory.sources) source.selected = false;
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
        source != inventory.sources.end() &&
        ((has_digest(*source) && is_unpacked(*source)) || is_pinned_checkout(*source));
    const bool is_aside =
        compares && !(touched.contains(version) && touched[version] == Touch::Directly);
    if (is_aside && !is_readable) continue;
    if (source != inventory.sources.end()) source->selected = !is_aside;
    readings.push_back({version, !is_whole, is_readable ? &*source : nullptr, is_aside});
  }
  for (fetch::Source& source : inventory.sources) {
    const auto patch = std::ranges::find(recipe.patches, source.directive);
    if (patch == recipe.patches.end() || !(*patch)->dependency.empty() || !has_digest(source))
      continue;
    for (const Reading& reading : readings) {
      if (!covers(**patch, reading.version->version)) continue;
      if (downloads.empty() || downloads.back() != &source) downloads.push_back(&source);
      source.selected = source.selected || !reading.is_aside;
    }
  }
}

}  // namespace spacklint::upstream
