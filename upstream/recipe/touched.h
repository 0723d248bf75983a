#pragma once

#include "lint/repo/recipe_view.h"

namespace spacklint::upstream {

/// The versions of `after` that a change touches: those that are new, and those for which other
/// lines or patches apply. A change to a method touches the preferred version.
std::vector<const VersionDirective*> touched_versions(const RecipeView& before,
                                                      const RecipeView& after);

/// The recipe's version with the same name and download; null if it has none.
const VersionDirective* same_version_in(const Recipe& recipe, const VersionDirective& version);

}  // namespace spacklint::upstream
