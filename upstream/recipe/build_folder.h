#pragma once

#include <optional>
#include <string>

#include "lint/recipe/recipe.h"

namespace spacklint::upstream {

/// The source folder that an attribute such as `root_cmakelists_dir` names. It is the root if the
/// recipe does not set the attribute, and nothing if the recipe computes it.
std::optional<std::string> folder_named_by(const Recipe& recipe, std::string_view attribute);

/// Whether the package or one of its builders defines `member`, other than through Spack's standard
/// base classes. With `inherited_only`, a definition in the recipe's own file does not count.
bool overrides(const Recipe& recipe, std::string_view member, bool inherited_only = false);

/// Whether `folder_named_by` and `overrides` give the same answers for both recipes, for every
/// member.
bool builds_alike(const Recipe& one, const Recipe& other);

}  // namespace spacklint::upstream
