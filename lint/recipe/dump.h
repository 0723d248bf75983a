#pragma once

#include <string>

#include "lint/recipe/recipe.h"

namespace spacklint {

/// What was understood of a recipe on the default host, as one line of JSON. With `conditions`,
/// each dependency, conflict and variant is also listed with its `when`.
std::string dump_recipe(const Recipe& recipe, bool conditions);

}  // namespace spacklint
