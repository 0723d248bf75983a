#pragma once

#include <vector>

#include "lint/base/suggest.h"
#include "rules/config_subject.h"

/// The packages that a configuration's specs name.
namespace spacklint {

/// One package's part of a spec: its start, or what follows a `^` or a `%`.
struct ConfiguredNode {
  const config::SpecUse& use;
  const Spec& node;
  /// The package that the node constrains. Null for a node without a name under `packages: all:`.
  const solve::Package* package;
};

/// Lists the nodes of all specs in the configuration, or none if the subject has no catalog.
/// Toolchains are left out, and so are all `%` nodes if Spack 0.x may be in use, where compilers
/// need no recipe.
std::vector<ConfiguredNode> configured_nodes(const LinkedConfigSubject& subject);

/// Whether a wrong name in a spec with this role makes Spack fail. In other roles, Spack ignores
/// it.
bool stops_spack(config::SpecUse::Role role);

/// Whether `version` is newer than every numbered version of the recipe.
bool is_ahead_of(const PackageFacts& recipe, const VersionKey& version);
/// If a configuration or a lockfile has this many packages at versions newer than their recipes
/// know, the recipes are taken to be too old. Fewer may be typos.
constexpr std::size_t kFewestAhead = 3;

/// The package or virtual that a wrong name most likely stands for.
std::optional<Suggestion> suggest_configured(const Index& index, std::string_view name);

/// The package that an unknown name is one edit away from. Returns nothing for a short name, or for
/// one that ends in a digit, since many real packages differ so little.
std::optional<Suggestion> plainly_meant_package(const Index& index, std::string_view name);

}  // namespace spacklint
