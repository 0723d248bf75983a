#pragma once

#include <span>
#include <vector>

#include "lint/python/symbols.h"
#include "lint/recipe/module.h"

namespace spacklint {

/// All that is wrong with importing the recipe, in any release, and with the imports and globals
/// of its methods. `free_names` are those of its file. The recipe must have no `problem`.
std::vector<LoadFault> find_load_faults(const Recipe& recipe,
                                        std::span<const python::FreeName> free_names);

/// The value for `Outline::obstacle`.
std::optional<LoadProblem> find_obstacle(const Recipe& recipe);

}  // namespace spacklint
