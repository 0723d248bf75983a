#pragma once

#include "driver/checker.h"
#include "lint/config/discovery.h"
#include "lint/source/git_change.h"

namespace spacklint {

/// Checks the `targets`, `modules` and `origins` that `change` affects, and returns only the
/// findings that the change adds. `after` reads the files after the change, perhaps with fixes
/// applied.
CheckResult check_change(Checker& after, const std::vector<RecipeRef>& targets,
                         const std::vector<RecipeRef>& modules,
                         const std::vector<config::Origin>& origins, const GitChange& change);

}  // namespace spacklint
