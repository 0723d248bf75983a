#pragma once

#include "lint/recipe/recipe.h"

namespace spacklint {

/// Whether an edit that turned `before` into `after` can break the recipes that depend on it.
/// It cannot if it leaves alone all that they may ask of it, or only adds versions.
bool concerns_dependents(const Recipe& before, const Recipe& after);

}  // namespace spacklint
