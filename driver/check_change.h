#pragma once

#include "driver/checker.h"
#include "lint/source/git_change.h"

namespace spacklint {

/// Checks those of `targets` that `change` affects, and gives only the findings that it adds.
/// `after` has the changed files, or those with fixes on top.
CheckResult check_change(Checker& after, const std::vector<RecipeRef>& targets,
                         const GitChange& change);

}  // namespace spacklint
