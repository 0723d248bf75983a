#pragma once

#include <span>
#include <vector>

#include "lint/python/symbols.h"
#include "lint/recipe/module.h"

namespace spacklint {

/// Returns the faults in importing the recipe, in any release, and in the imports and globals that
/// its methods use. `free_names` are the free names of its file. The recipe must have no `problem`.
std::vector<LoadFault> find_load_faults(const Recipe& recipe,
                                        std::span<const python::FreeName> free_names);

/// The first fault that stops every targeted release from loading the recipe, for
/// `Outline::obstacle`.
std::optional<LoadProblem> find_obstacle(const Recipe& recipe);

}  // namespace spacklint
