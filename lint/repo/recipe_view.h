#pragma once

#include "lint/repo/index.h"

namespace spacklint {

/// One recipe, and the packages that it can see. The recipe itself need not be in the index.
struct RecipeView {
  const Recipe& recipe;
  const Index& index;

  /// The outline of a package, which may be this recipe's own; null if the package is not known.
  const Outline* outline_of(std::string_view package) const {
    return package == recipe.name ? &recipe : index.outline(package);
  }
  const PackageFacts* facts_of(std::string_view package) const {
    return package == recipe.name ? &recipe : index.facts(package);
  }

  /// Whether the package declares a version, other than a git ref, in the range or the list.
  bool declares_version_in(std::string_view package, const VersionRange& range) const {
    return package == recipe.name ? recipe.has_version_in(range)
                                  : index.declares_version_in(package, range);
  }
  bool declares_version_in(std::string_view package, const VersionList& list) const {
    return std::ranges::any_of(list.ranges(), [&](const VersionRange& range) {
      return declares_version_in(package, range);
    });
  }

  /// Whether a package or a virtual of that name is among the repositories.
  bool is_known_package(std::string_view name) const {
    return name == recipe.name || index.has_recipe(name) || index.is_virtual(name);
  }
  bool is_current() const { return recipe.dialect == Dialect::Current; }
};

}  // namespace spacklint
