#pragma once

#include <optional>
#include <string>

#include "lint/recipe/recipe.h"

namespace spacklint::upstream {

/// The folder of the sources that an attribute such as `root_cmakelists_dir` names: the root if the
/// recipe does not set it, and nothing if it computes it.
std::optional<std::string> folder_named_by(const Recipe& recipe, std::string_view attribute);

/// Whether the package or a builder has a member of that name that is not the build system's own.
/// With `inherited_only`, those of the recipe's own file do not count.
bool overrides(const Recipe& recipe, std::string_view member, bool inherited_only = false);

/// Whether the two functions above give the same answers for both recipes.
bool builds_alike(const Recipe& one, const Recipe& other);

}  // namespace spacklint::upstream
