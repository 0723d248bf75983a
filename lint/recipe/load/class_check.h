#pragma once

#include <vector>

#include "lint/recipe/load_fault.h"
#include "lint/recipe/recipe.h"

namespace spacklint {

/// Adds to `faults` what Spack refuses once it has a package's whole class: bases, attributes and
/// directives that do not go together.
void check_class(const Recipe& recipe, std::vector<LoadFault>& faults);

}  // namespace spacklint
