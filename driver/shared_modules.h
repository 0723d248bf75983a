#pragma once

#include <vector>

#include "driver/account.h"

namespace spacklint {

/// Returns a `not-checked` note for each module of base classes that a change edits, or that lies
/// in a site's folder under check. Most rules check only what is written in a recipe.
std::vector<Finding> notes_on_shared_modules(const FileTree& files, const Assignment& assignment,
                                             const std::vector<RecipeRef>& targets);

}  // namespace spacklint
