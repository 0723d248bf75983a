#include "lint/recipe/recipe.h"

#include <algorithm>
#include <tuple>
#include <unordered_map>

#include "lint/base/strings.h"

namespace spacklint {
namespace {

template <typename Directives, typename NameOf>
std::vector<std::string_view> names_on(HostSet hosts, const Directives& directives,
                                       NameOf name_of) {
  std::vector<std::string_view> names;
  for (const auto* directive : directives) {
    const std::string_view name = name_of(*directive);
    const bool repeats = !names.empty() && names.back() == name;
    if ((directive->hosts & hosts) != 0 && !name.empty() && !repeats) names.push_back(name);
  }
  sort_unique(names);
  return names;
}

}  // namespace

void Recipe::order_versions() {
  ordered_versions = versions;
  std::erase_if(ordered_versions, [](const auto* declared) { return declared->version.is_git(); });
  const auto is_higher = [](const auto* a, const auto* b) { return a->version > b->version; };
  if (!std::ranges::is_sorted(ordered_versions, is_higher))
    std::ranges::stable_sort(ordered_versions, is_higher);
}

std::vector<const VersionDirective*>::const_iterator Recipe::first_below(
    std::string_view key) const {
  return std::ranges::partition_point(
      ordered_versions, [&](const VersionDirective* each) { return each->version.key() >= key; });
}

bool Recipe::has_version_in(const VersionList& list) const {
  // Most lists hold the newest version.
  if (ordered_versions.empty() || list.contains(ordered_versions[0]->version))
    return !ordered_versions.empty();
  return std::ranges::any_of(list.ranges(), [&](const VersionRange& range) {
    const auto highest = first_below(range.high);
    return highest != ordered_versions.end() && (*highest)->version.key() >= range.low;
  });
}

bool Recipe::may_depend_on(std::string_view package) const {
  return edge_filter.may_have(package) &&
         std::ranges::any_of(edges, [&](const Edge& edge) { return edge.name == package; });
}

bool Recipe::has_variant(std::string_view variant) const {
  return variant_filter.may_have(variant) &&
         std::any_of(variants.begin(), variants.end(),
                     [&](const VariantDirective* v) { return v->name->value == variant; });
}

std::vector<const VariantDirective*> Recipe::definitions_of(std::string_view variant) const {
  std::vector<const VariantDirective*> found;
  if (!variant_filter.may_have(variant)) return found;
  std::copy_if(variants.begin(), variants.end(), std::back_inserter(found),
               [&](const VariantDirective* v) { return v->name->value == variant; });
  return found;
}

std::vector<std::string_view> Recipe::variant_names(HostSet hosts) const {
  return names_on(hosts, variants, [](const VariantDirective& v) { return v.name->value; });
}

std::vector<std::string_view> Recipe::dependency_names(HostSet hosts) const {
  return names_on(hosts, dependencies, [](const DependencyDirective& d) { return d.name(); });
}

std::vector<std::string_view> Recipe::provided_names(HostSet hosts) const {
  return names_on(hosts, provides, [](const ProvidesDirective& p) {
    return p.spec.spec() != nullptr ? p.spec.spec()->name : std::string_view();
  });
}

std::vector<const VersionDirective*> Recipe::versions_on(HostSet host) const {
  const auto are_equal = [](const auto* a, const auto* b) { return a->version == b->version; };
  const bool has_repeats =
      has_git_version() ||
      std::ranges::adjacent_find(ordered_versions, are_equal) != ordered_versions.end();
  std::vector<const VersionDirective*> found;
  found.reserve(versions.size());
  std::unordered_map<std::string_view, std::size_t> positions;
  for (const VersionDirective* directive : versions) {
    if ((directive->hosts & host) == 0) continue;
    if (!has_repeats) {
      found.push_back(directive);
      continue;
    }
    const Version& version = directive->version;
    const auto [position, is_new] =
        positions.try_emplace(version.is_git() ? version.text() : version.key(), found.size());
    (is_new ? found.emplace_back() : found[position->second]) = directive;
  }
  return found;
}

const VersionDirective* Recipe::preferred_version() const {
  const auto rank = [](const VersionDirective* v) {
    return std::make_tuple(!v->is_set("deprecated"), v->is_set("preferred"), !v->version.is_git(),
                           !v->version.is_branch_like(), !v->version.is_prerelease(),
                           std::string_view(v->version.key()));
  };
  const auto candidates = versions_on(kDefaultHost);
  const auto best =
      std::max_element(candidates.begin(), candidates.end(),
                       [&](const auto* a, const auto* b) { return rank(a) < rank(b); });
  return best == candidates.end() ? nullptr : *best;
}

}  // namespace spacklint
