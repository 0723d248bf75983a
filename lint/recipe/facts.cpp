#include "lint/recipe/facts.h"

#include <algorithm>
#include <map>
#include <tuple>

#include "lint/base/strings.h"

namespace spacklint {
namespace {

const VersionKey& key_of(const VersionDirective* declared) { return declared->version.key(); }

constexpr auto name_of_pair = [](const auto& pair) { return pair.first; };

void order_versions(PackageFacts& facts) {
  auto& ordered = facts.ordered_versions = facts.versions;
  std::erase_if(ordered, [](const auto* declared) { return declared->version.is_git(); });
  if (!std::ranges::is_sorted(ordered, std::greater(), key_of))
    std::ranges::stable_sort(ordered, std::greater(), key_of);
  facts.declares_versions = !facts.versions.empty();
  facts.has_git_version = ordered.size() < facts.versions.size();
}

void group_dependencies(Outline& outline) {
  std::vector<std::pair<std::string_view, std::size_t>> names;
  names.reserve(outline.dependencies.size());
  for (const DependencyDirective* line : outline.dependencies)
    names.emplace_back(line->name(), names.size());
  std::ranges::sort(names);
  outline.grouped_dependencies = std::make_unique<const DependencyDirective*[]>(names.size());
  const DependencyDirective** next = outline.grouped_dependencies.get();
  for (const auto& [name, position] : names) {
    if (outline.edges.empty() || outline.edges.back().name != name)
      outline.edges.push_back({name, 0, {next, next}});
    Outline::Edge& edge = outline.edges.back();
    edge.types |= (*next++ = outline.dependencies[position])->types;
    edge.lines = {edge.lines.data(), edge.lines.size() + 1};
  }
}

/// Puts each kind of directive in its list.
struct DirectiveSorter {
  PackageFacts& facts;

  void operator()(const VersionDirective* d) const { facts.versions.push_back(d); }
  void operator()(const VariantDirective* d) const { facts.variants.push_back(d); }
  void operator()(const DependencyDirective* d) const { facts.dependencies.push_back(d); }
  void operator()(const ConflictDirective* d) const { facts.conflicts.push_back(d); }
  void operator()(const RequirementDirective* d) const { facts.requirements.push_back(d); }
  void operator()(const ProvidesDirective* d) const { facts.provides.push_back(d); }
  void operator()(const PatchDirective* d) const { facts.patches.push_back(d); }
  void operator()(const ResourceDirective* d) const { facts.resources.push_back(d); }
  void operator()(const OtherDirective* d) const { facts.others.push_back(d); }
};

}  // namespace

void PackageFacts::declare(std::span<const std::span<const AnyDirective>> classes) {
  for (const std::span<const AnyDirective> directives : classes) {
    for (const AnyDirective& directive : directives) std::visit(DirectiveSorter{*this}, directive);
  }
  order_versions(*this);
  group_dependencies(*this);
  variants_by_name.reserve(variants.size());
  for (const VariantDirective* variant : variants)
    variants_by_name.emplace_back(variant->name->value, variant);
  std::ranges::stable_sort(variants_by_name, {}, name_of_pair);
}

bool PackageFacts::may_repeat_a_version() const {
  return has_git_version ||
         std::ranges::adjacent_find(ordered_versions, {}, key_of) != ordered_versions.end();
}

std::vector<const VersionDirective*>::const_iterator PackageFacts::first_below(
    const VersionKey& key) const {
  return std::ranges::upper_bound(ordered_versions, key, std::greater(), key_of);
}

bool PackageFacts::has_version_in(const VersionRange& range) const {
  const auto highest = first_below(range.high);
  return highest != ordered_versions.end() && key_of(*highest) >= range.low;
}

bool PackageFacts::has_version_in(const VersionList& list) const {
  return std::ranges::any_of(list.ranges(),
                             [&](const VersionRange& range) { return has_version_in(range); });
}

std::optional<bool> Outline::has_tag(std::string_view tag) const {
  if (exports.tags.has(tag)) return true;
  return exports.knows_tags ? std::optional(false) : std::nullopt;
}

const Outline::Edge* Outline::edge_to(std::string_view package) const {
  const auto found = std::ranges::lower_bound(edges, package, {}, &Edge::name);
  return found != edges.end() && found->name == package ? &*found : nullptr;
}

std::span<const DependencyDirective* const> Outline::dependencies_on(
    std::string_view package) const {
  const Edge* edge = edge_to(package);
  return edge != nullptr ? edge->lines : std::span<const DependencyDirective* const>();
}

bool Outline::has_variant(std::string_view variant) const {
  return std::ranges::binary_search(variants_by_name, variant, {}, name_of_pair);
}

VariantDefinitions Outline::definitions_of(std::string_view variant) const {
  VariantDefinitions found;
  for (const auto& [name, definition] :
       std::ranges::equal_range(variants_by_name, variant, {}, name_of_pair))
    found.push_back(definition);
  return found;
}

std::vector<std::string_view> Outline::variant_names(HostSet hosts) const {
  std::vector<std::string_view> names;
  for (const auto& [name, definition] : variants_by_name) {
    if ((definition->hosts & hosts) != 0 && !name.empty() &&
        (names.empty() || names.back() != name))
      names.push_back(name);
  }
  return names;
}

std::vector<std::string_view> Outline::dependency_names(HostSet hosts) const {
  std::vector<std::string_view> names;
  for (const Edge& edge : edges) {
    const auto is_on_hosts = [&](const Directive* each) { return (each->hosts & hosts) != 0; };
    if (!edge.name.empty() && std::ranges::any_of(edge.lines, is_on_hosts))
      names.push_back(edge.name);
  }
  return names;
}

std::vector<std::string_view> Outline::provided_names(HostSet hosts) const {
  std::vector<std::string_view> names;
  for (const ProvidesDirective* line : provides) {
    const Spec* spec = line->spec.spec();
    if ((line->hosts & hosts) != 0 && spec != nullptr && !spec->name.empty())
      names.emplace_back(spec->name);
  }
  sort_unique(names);
  return names;
}

std::vector<const VersionDirective*> PackageFacts::versions_on(HostSet host) const {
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

const VersionDirective* PackageFacts::preferred_version() const {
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
