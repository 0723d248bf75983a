#pragma once

#include <vector>

#include "driver/checker.h"
#include "lint/source/git_change.h"

/// The Python modules of a repository that are no recipes: those of base classes, and the helpers
/// that a recipe imports from its own folder.
namespace spacklint {

/// The modules at or below `paths`, sorted by path. `targets` are the recipes there.
std::vector<RecipeRef> find_shared_modules(Checker& checker, const std::vector<std::string>& paths,
                                           const std::vector<RecipeRef>& targets);

/// Whether a full check certainly names the module. It leaves out those of the builtin repository,
/// which Spack's own tests cover, and `__init__.py`, which is empty in most repositories.
bool gets_a_verdict(const RecipeRef& module);

/// Those of `modules` that the files of the `other` checker have too, as it sees them.
std::vector<RecipeRef> counterparts_in(Checker& other, const std::vector<RecipeRef>& modules);

/// Checks the `modules` of sites with the rules that need no whole recipe, and gives each of them a
/// `not-checked` note on the other rules.
CheckResult check_modules(Checker& checker, const std::vector<RecipeRef>& modules);

/// Returns the findings that the change adds to `modules`, with a note on each that it edits.
CheckResult check_changed_modules(Checker& after, const std::vector<RecipeRef>& modules,
                                  const GitChange& change);

}  // namespace spacklint
