#pragma once

#include "driver/checker.h"
#include "lint/config/discovery.h"
#include "lint/source/git_change.h"

namespace spacklint {

/// Checks those of `targets` and `origins` that `change` affects, and gives only the findings that
/// it adds. `after` has the changed files, or those with fixes on top.
CheckResult check_change(Checker& after, const std::vector<RecipeRef>& targets,
                         const std::vector<config::Origin>& origins, const GitChange& change);

}  // namespace spacklint
