#pragma once

#include "lint/recipe/recipe.h"

/// Recipes that do not leave the download to Spack.
namespace spacklint {

/// Whether the recipe, or a base class that is not Spack's, defines the member.
bool defines(const Recipe& recipe, std::string_view member);

/// A recipe that takes the download into its own hands may need no digest.
bool fetches_by_itself(const Recipe& recipe);

/// Whether the recipe's code gives the fetcher another digest than the one that it declares.
bool replaces_digest(const Recipe& recipe);

}  // namespace spacklint
