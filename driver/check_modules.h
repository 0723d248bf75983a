#pragma once

#include "driver/shared_modules.h"
#include "lint/source/git_change.h"

namespace spacklint {

/// Whether a full check certainly names the module. It leaves out those of the builtin repository,
/// which Spack's own tests cover, and `__init__.py`, which is empty in most repositories.
bool gets_a_verdict(const RecipeRef& module);

/// Checks the `modules` of sites with the rules that need no whole recipe, and gives each of them a
/// `not-checked` note on the other rules.
CheckResult check_modules(Checker& checker, const std::vector<RecipeRef>& modules);

/// Returns the findings that the change adds to `modules`, with a note on each that it edits.
CheckResult check_changed_modules(Checker& after, const std::vector<RecipeRef>& modules,
                                  const GitChange& change);

}  // namespace spacklint
