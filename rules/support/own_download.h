#pragma once

#include "lint/recipe/recipe.h"

/// Tests for recipes whose own code downloads the sources or sets their checksums.
namespace spacklint {

/// Whether the recipe, or a base class that is not Spack's, defines the member.
bool defines(const Recipe& recipe, std::string_view member);

/// Whether the recipe overrides how Spack fetches or stages its sources. Such a recipe may need no
/// checksum.
bool fetches_by_itself(const Recipe& recipe);

/// Whether the recipe's code may give the fetcher a checksum other than the declared one.
bool replaces_digest(const Recipe& recipe);

}  // namespace spacklint
