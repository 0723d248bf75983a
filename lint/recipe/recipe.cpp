#include "lint/recipe/recipe.h"

#include <algorithm>
#include <map>
#include <tuple>

#include "lint/base/flat_map.h"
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

void order_versions(Recipe& recipe) {
  auto& ordered = recipe.ordered_versions = recipe.versions;
  std::erase_if(ordered, [](const auto* declared) { return declared->version.is_git(); });
  const auto is_higher = [](const auto* a, const auto* b) { return a->version > b->version; };
  if (!std::ranges::is_sorted(ordered, is_higher)) std::ranges::stable_sort(ordered, is_higher);
  recipe.ordered_keys.reserve(ordered.size());
  for (const auto* declared : ordered) recipe.ordered_keys.push_back(declared->version.key());
}

void group_dependencies(Recipe& recipe) {
  struct Group {
    std::string_view name;
    std::uint32_t size = 0;
    std::uint8_t types = 0;
    /// Where its next directive goes.
    std::uint32_t position = 0;
  };
  SmallVector<Group, 32> groups;
  // These two count groups from 1.
  NameTable<std::uint32_t> numbers;
  SmallVector<std::uint32_t, 64> number_of_each;
  numbers.reserve(std::min<std::size_t>(recipe.dependencies.size(), 40));
  for (const DependencyDirective* dependency : recipe.dependencies) {
    std::uint32_t& number = numbers[dependency->name()];
    if (number == 0) {
      groups.push_back({dependency->name()});
      number = groups.size();
    }
    ++groups[number - 1].size;
    groups[number - 1].types |= dependency->types;
    number_of_each.push_back(number);
  }

  SmallVector<Group*, 32> sorted;
  for (Group& group : groups) sorted.push_back(&group);
  std::ranges::sort(sorted, comes_before, &Group::name);
  recipe.edges.reserve(groups.size());
  std::uint32_t position = 0;
  for (Group* group : sorted) {
    group->position = std::exchange(position, position + group->size);
    recipe.edges.push_back({std::string(group->name), group->types, {group->position, position}});
    recipe.edge_filter.add(group->name);
  }
  recipe.dependencies_by_name.resize(position);
  for (std::size_t i = 0; i < position; ++i)
    recipe.dependencies_by_name[groups[number_of_each[i] - 1].position++] = recipe.dependencies[i];
}

}  // namespace

void Recipe::index_directives() {
  order_versions(*this);
  group_dependencies(*this);
  named_variants.reserve(variants.size());
  for (const VariantDirective* variant : variants) {
    named_variants.push_back({std::string(variant->name->value), variant});
    variant_filter.add(variant->name->value);
  }
}

std::vector<const VersionDirective*>::const_iterator Recipe::first_below(
    const VersionKey& key) const {
  const auto below = std::ranges::upper_bound(ordered_keys, key, std::greater());
  return ordered_versions.begin() + (below - ordered_keys.begin());
}

bool Recipe::has_version_in(const VersionList& list) const {
  return std::ranges::any_of(list.ranges(), [&](const VersionRange& range) {
    // Most ranges reach the newest version.
    const auto highest = ordered_keys.empty() || ordered_keys[0] < range.high
                             ? ordered_keys.begin()
                             : std::ranges::upper_bound(ordered_keys, range.high, std::greater());
    return highest != ordered_keys.end() && *highest >= range.low;
  });
}

const Recipe::Edge* Recipe::edge_to(std::string_view package) const {
  if (!edge_filter.may_have(package)) return nullptr;
  const auto found =
      std::ranges::find_if(edges, [&](const Edge& edge) { return same_text(edge.name, package); });
  return found != edges.end() ? &*found : nullptr;
}

std::span<const DependencyDirective* const> Recipe::dependencies_on(
    std::string_view package) const {
  const Edge* edge = edge_to(package);
  return edge != nullptr ? dependencies_on(*edge) : std::span<const DependencyDirective* const>();
}

bool Recipe::has_variant(std::string_view variant) const {
  return variant_filter.may_have(variant) &&
         std::ranges::any_of(named_variants, [&](const NamedVariant& each) {
           return same_text(each.name, variant);
         });
}

VariantDefinitions Recipe::definitions_of(std::string_view variant) const {
  VariantDefinitions found;
  if (!variant_filter.may_have(variant)) return found;
  for (const auto& [written, directive] : named_variants) {
    if (same_text(written, variant)) found.push_back(directive);
  }
  return found;
}

std::vector<std::string_view> Recipe::variant_names(HostSet hosts) const {
  return names_on(hosts, variants, [](const VariantDirective& v) { return v.name->value; });
}

std::vector<std::string_view> Recipe::dependency_names(HostSet hosts) const {
  std::vector<std::string_view> names;
  for (const Edge& edge : edges) {
    const auto directives = dependencies_on(edge);
    const auto is_on_hosts = [&](const Directive* each) { return (each->hosts & hosts) != 0; };
    if (!edge.name.empty() && std::ranges::any_of(directives, is_on_hosts))
      names.push_back(directives[0]->name());
  }
  return names;
}

std::vector<std::string_view> Recipe::provided_names(HostSet hosts) const {
  return names_on(hosts, provides, [](const ProvidesDirective& p) {
    return p.spec.spec() != nullptr ? p.spec.spec()->name : std::string_view();
  });
}

std::vector<const VersionDirective*> Recipe::versions_on(HostSet host) const {
  const bool has_repeats = may_repeat_a_version();
  std::vector<const VersionDirective*> found;
  found.reserve(versions.size());
  std::map<std::pair<VersionKey, std::string_view>, std::size_t> positions;
  for (const VersionDirective* directive : versions) {
    if ((directive->hosts & host) == 0) continue;
    if (!has_repeats) {
      found.push_back(directive);
      continue;
    }
    const Version& version = directive->version;
    const auto [position, is_new] = positions.try_emplace(version.identity(), found.size());
    (is_new ? found.emplace_back() : found[position->second]) = directive;
  }
  return found;
}

const VersionDirective* Recipe::preferred_version() const {
  const auto rank = [](const VersionDirective* v) {
    return std::make_tuple(!v->is_set("deprecated"), v->is_set("preferred"), !v->version.is_git(),
                           !v->version.is_branch_like(), !v->version.is_prerelease(),
                           v->version.key());
  };
  const auto candidates = versions_on(kDefaultHost);
  const auto best =
      std::max_element(candidates.begin(), candidates.end(),
                       [&](const auto* a, const auto* b) { return rank(a) < rank(b); });
  return best == candidates.end() ? nullptr : *best;
}

}  // namespace spacklint
