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

/// A `not-checked` note for each of the `modules` that the change edits, those of the builtin
/// repository too. `checked` is what `check_modules` gave for them.
std::vector<Finding> notes_on_edited(const std::vector<RecipeRef>& modules,
                                     const CheckResult& checked, const GitChange& change);

/// Removes from the `findings` on `modules` those that the `earlier` state had too.
void subtract_earlier_modules(std::vector<Finding>& findings, const std::vector<RecipeRef>& modules,
                              Checker& earlier, const GitChange& change);

}  // namespace spacklint
