#pragma once

#include "driver/checker.h"
#include "lint/config/discovery.h"

namespace spacklint {

/// The configuration at the plan's paths, in the checker's files.
config::FoundConfiguration find_configuration(Checker& checker);

/// Runs the selected rules on it. The recipes' facts come from the store.
CheckResult check_configuration(Checker& checker, const std::vector<config::Origin>& origins);
/// The same, with the configuration read from `files`, and only the recipes from the workspace.
CheckResult check_configuration(Workspace& workspace, const FileTree& files, const CheckPlan& plan,
                                const std::vector<config::Origin>& origins);

}  // namespace spacklint
