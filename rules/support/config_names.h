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
  /// Null for a part of `all`'s entry that names none.
  const solve::Package* package;
};

/// Empty without a catalog. Toolchains, and compilers that need no recipe, are left out.
std::vector<ConfiguredNode> configured_nodes(const LinkedConfigSubject& subject);

/// Whether Spack stops at a wrong name there, and does not just pass it over.
bool stops_spack(config::SpecUse::Role role);

/// Whether a version is above every numbered one of the recipe.
bool is_ahead_of(const PackageFacts& recipe, const VersionKey& version);
/// So many packages with such versions show that the recipes at hand are too old. Fewer may be
/// slips.
constexpr std::size_t kFewestAhead = 3;

/// The package or virtual that a wrong name most likely stands for.
std::optional<Suggestion> suggest_configured(const Index& index, std::string_view name);

}  // namespace spacklint
