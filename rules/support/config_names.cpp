#include "rules/support/config_names.h"

#include "rules/support/names.h"

namespace spacklint {

std::vector<ConfiguredNode> configured_nodes(const LinkedConfigSubject& subject) {
  std::vector<ConfiguredNode> nodes;
  if (subject.catalog == nullptr) return nodes;
  const api::Target& target = subject.contents.target;
  const bool may_be_old = ((target.releases | target.tolerated) & api::kBefore1) != 0;
  for (const config::SpecUse& use : subject.contents.uses()) {
    const Spec* spec = use.string->spec();
    if (spec == nullptr) continue;
    spec->for_each_node([&](const Spec& node) {
      const std::string_view name = &node == spec && node.name.empty() ? use.receiver : node.name;
      if (name.empty() || (node.direct && (may_be_old || subject.contents.is_toolchain(name))))
        return;
      nodes.push_back({use, node, name == "all" ? nullptr : &subject.catalog->package(name)});
    });
  }
  return nodes;
}

bool stops_spack(config::SpecUse::Role role) {
  using Role = config::SpecUse::Role;
  return role == Role::Root || role == Role::Requirement;
}

bool is_ahead_of(const PackageFacts& recipe, const VersionKey& version) {
  const Version* newest = newest_release(recipe);
  return newest != nullptr && newest->key() < version;
}

std::optional<Suggestion> suggest_configured(const Index& index, std::string_view name) {
  for (const std::string_view prefix : {"py-", "r-", "perl-", "intel-"}) {
    std::string prefixed = std::string(prefix).append(name);
    if (index.has_recipe(prefixed)) return Suggestion{std::move(prefixed)};
  }
  if (auto near = suggest(name, index.names())) return near;
  // A package that was renamed often gained a word, as intel-mkl became intel-oneapi-mkl.
  const std::size_t dash = name.find('-');
  if (dash == std::string_view::npos) return std::nullopt;
  const auto renamed = std::ranges::find_if(index.names(), [&](const std::string& each) {
    return each.size() > name.size() && each.starts_with(name.substr(0, dash + 1)) &&
           each.ends_with(name.substr(dash));
  });
  return renamed != index.names().end() ? std::optional(Suggestion{*renamed}) : std::nullopt;
}

std::optional<Suggestion> plainly_meant_package(const Index& index, std::string_view name) {
  constexpr std::size_t kShortestName = 5;
  if (name.size() < kShortestName || is_digit(name.back())) return std::nullopt;
  auto meant = suggest(name, index.names());
  return meant && edit_distance(name, meant->text) <= 1 ? meant : std::nullopt;
}

}  // namespace spacklint
