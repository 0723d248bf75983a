#pragma once

#include <string_view>

#include "lint/repo/index.h"

namespace spacklint {

/// One recipe, and the packages that it can see. The recipe itself need not be in the index.
struct RecipeView {
  const Recipe& recipe;
  const Index& index;

  /// The recipe of a package, this one's included; null if it is not known.
  const Recipe* recipe_of(std::string_view package) const {
    return same_text(package, recipe.name) ? &recipe : index.find(package);
  }
  /// Whether a package or a virtual of that name is among the repositories.
  bool is_known_package(std::string_view name) const {
    return same_text(name, recipe.name) || index.has_recipe(name) || index.is_virtual(name);
  }
  bool is_current() const { return recipe.dialect == Dialect::Current; }
};

}  // namespace spacklint
