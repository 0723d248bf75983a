#pragma once

#include "driver/checker.h"
#include "lint/review/change.h"
#include "lint/source/git_change.h"

/// Computes the changes that `spacklint diff` prints. Both functions throw Error.
namespace spacklint {

/// What the change does to the recipes at the plan's paths, and to the packages that depend on
/// them.
std::vector<review::Change> describe_change(const GitChange& change, CheckPlan plan);

/// How the recipe at the plan's second path differs from the recipe at its first path.
std::vector<review::Change> describe_difference(const FileTree& files, const CheckPlan& plan);

}  // namespace spacklint
