#include "lint/solve/catalog.h"

#include <algorithm>

#include "lint/base/strings.h"

namespace spacklint::solve {
namespace {

void add_releases(Package& package) {
  const PackageFacts& recipe = *package.recipe;
  package.has_other_versions = !recipe.knows(kVersions);
  std::map<VersionKey, Release> by_key;
  for (const VersionDirective* directive : recipe.versions) {
    const Version& version = directive->version;
    if (version.is_git()) {
      package.has_other_versions = true;
      continue;
    }
    const Release declared{version.key(), version.text(), directive, directive->hosts,
                           directive->certain && directive->is_set("deprecated")};
    const auto [entry, is_new] = by_key.try_emplace(version.key(), declared);
    if (is_new) continue;
    Release& release = entry->second;
    // A later `version()` for the same version replaces an earlier one, but only on the hosts where
    // the later one is declared.
    const bool is_replaced = (release.hosts & ~declared.hosts) == 0;
    release.is_deprecated = declared.is_deprecated && (is_replaced || release.is_deprecated);
    release.hosts |= declared.hosts;
  }
  for (const auto& [key, release] : by_key) package.releases.push_back(release);
  if (const VersionDirective* preferred = recipe.preferred_version())
    package.preferred_key = preferred->version.key();
}

/// The dependency types, other than test, of the directives that Spack merges with `line` because
/// they have the same name and condition.
std::uint8_t merged_types(const PackageFacts& recipe, const DependencyDirective& line) {
  std::uint8_t types = 0;
  for (const DependencyDirective* other : recipe.dependencies) {
    if (other->name() == line.name() && other->certain && other->hosts == kEveryHost &&
        !other->when.partly_unknown && other->when.to_string() == line.when.to_string())
      types |= other->types;
  }
  return types & ~kTest;
}

void add_needs(const Index& index, Package& package) {
  const PackageFacts& recipe = *package.recipe;
  for (const DependencyDirective* line : recipe.dependencies) {
    if (line->name().empty() || line->name() == package.name) continue;
    // Skip an implied dependency whose package is in no repository, because Spack only began to add
    // such a dependency when that package was introduced.
    if (line->implied && !index.has_recipe(line->name())) continue;
    const std::uint8_t types =
        line->types == kTest ? merged_types(recipe, *line) : line->types & ~kTest;
    if (types == 0) continue;
    Need& need = package.needs[line->name()];
    need.lines.push_back({line, types});
    if (line->is_extension && line->certain && !line->implied) need.extension = line;
  }
}

}  // namespace

bool Package::is_compiler() const { return std::ranges::any_of(provides, is_language); }

bool Package::may_set(std::string_view package, std::string_view variant) const {
  if (kind != Kind::Ordinary) return false;
  bool sets = false;
  const auto look_at = [&](const SpecText& text) {
    if (text.spec() == nullptr) return;
    text.spec()->for_each_node([&](const Spec& spec) {
      sets = sets || ((spec.name.empty() ? name : spec.name) == package &&
                      spec.variant(variant) != nullptr);
    });
  };
  for (const DependencyDirective* dependency : recipe->dependencies) look_at(dependency->spec);
  for (const RequirementDirective* requirement : recipe->requirements)
    std::ranges::for_each(requirement->alternatives, look_at);
  return sets;
}

const Package& Catalog::package(std::string_view name) const {
  return packages_.get(name, [&] { return describe(name); });
}

void RecipeChoice::add_namespaces(const Spec& spec, std::string_view text, std::string_view root) {
  spec.for_each_node([&](const Spec& node) {
    const std::string_view written = text.substr(node.name_span.begin, node.name_span.size());
    std::string_view wanted = node.has_namespace ? written.substr(0, written.rfind('.')) : "";
    for (const Setting& setting : node.settings) {
      if (setting.key == "namespace") wanted = setting.value;
    }
    if (wanted.empty()) return;
    std::string& known =
        namespaces.try_emplace(std::string(node.name.empty() ? root : node.name), wanted)
            .first->second;
    if (known != wanted) known.clear();
  });
}

const PackageFacts* Catalog::recipe_of(std::string_view name) const {
  const auto wanted = choice.namespaces.find(name);
  if (wanted != choice.namespaces.end()) return index.facts_in(wanted->second, name);
  const bool is_hidden = !choice.hidden.empty() && contains(choice.hidden, index.origin_of(name));
  return is_hidden || std::ranges::binary_search(choice.replaced, name) ? nullptr
                                                                        : index.facts(name);
}

Package Catalog::describe(std::string_view name) const {
  using Kind = Package::Kind;
  Package package{.name = std::string(name)};
  if (is_language(name)) {
    package.kind = Kind::Language;
  } else if (!choice.namespaces.contains(name) && index.is_virtual(name)) {
    // If a repository is missing, the virtual may have unknown providers, so its kind stays
    // `Unknown`.
    if (is_complete()) package.kind = Kind::Virtual;
    package.providers = index.providers_by_preference(name);
  } else if (package.outline = package.recipe = recipe_of(name); package.recipe == nullptr) {
    if (is_complete() && !choice.namespaces.contains(name) && !contains(choice.replaced, name))
      package.kind = Kind::Missing;
  } else if (const PackageFacts& recipe = *package.recipe; !recipe.problem) {
    package.kind = recipe.has_tag("runtime").value_or(false) ? Kind::Runtime : Kind::Ordinary;
    package.is_build_tool =
        recipe.has_tag("build-tools").value_or(true) || recipe.has_tag("compiler").value_or(true);
    package.provides = recipe.provided_names();
    add_releases(package);
    add_needs(index, package);
  }
  if (package.kind == Kind::Unknown) package.is_build_tool = true;
  package.builds_apart = package.is_build_tool && rules.allows_two_nodes(name);
  package.most_nodes = package.builds_apart ? 2 : 1;
  return package;
}

}  // namespace spacklint::solve
