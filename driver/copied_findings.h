#pragma once

#include <vector>

#include "driver/checker.h"

namespace spacklint {

/// Turns a warning into a note if it is in a recipe that overrides a builtin one, and the builtin
/// recipe gets the same warning on a line with the same text. A site keeps such a copy close to its
/// original, so the place to mend the line is upstream. Errors stay as they are, and so does a
/// severity that the settings give. `targets` must be sorted by path.
void soften_copied_warnings(Checker& checker, const std::vector<RecipeRef>& targets,
                            std::vector<Finding>& findings);

}  // namespace spacklint
