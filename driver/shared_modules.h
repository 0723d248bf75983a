#pragma once

#include <vector>

#include "driver/checker.h"

/// The Python modules of a repository that are no recipes: those of base classes, and the helpers
/// that a recipe imports from its own folder.
namespace spacklint {

/// The modules at or below `paths`, sorted by path. `targets` are the recipes there.
std::vector<RecipeRef> find_shared_modules(Checker& checker, const std::vector<std::string>& paths,
                                           const std::vector<RecipeRef>& targets);

/// The module's path from its repository's namespace on, which is the name of no package.
std::string module_name(const std::string& path, const Repository& repository);

/// Those of `modules` that the files of the `other` checker have too, as it sees them.
std::vector<RecipeRef> counterparts_in(Checker& other, const std::vector<RecipeRef>& modules);

}  // namespace spacklint
