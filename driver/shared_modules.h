#pragma once

#include <vector>

#include "driver/account.h"
#include "driver/checker.h"
#include "lint/source/git_change.h"

/// The Python modules of a repository that are no recipes: those of base classes, and the helpers
/// that a recipe imports from its own folder.
namespace spacklint {

/// The modules that a change edits, or that lie in a site's folder under check, sorted by path.
/// Each is named after its file.
std::vector<RecipeRef> find_shared_modules(Checker& checker, const Assignment& assignment,
                                           const std::vector<RecipeRef>& targets);

/// Checks a site's `modules` with the rules that need no whole recipe, and gives each module a
/// `not-checked` note on the other rules. With a `change`, only the new findings are returned.
CheckResult check_shared_modules(Checker& checker, const std::vector<RecipeRef>& modules,
                                 const GitChange* change);

}  // namespace spacklint
