#pragma once

#include "lint/recipe/recipe.h"

namespace spacklint {

/// Whether the package can only be used as an external: its `install` or its `fetcher` raises.
bool is_external_only(const Recipe& recipe);

/// Whether it may well be used at versions that are not among `recipe.versions`.
bool expects_other_versions(const Recipe& recipe);

}  // namespace spacklint
