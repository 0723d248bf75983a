#pragma once

#include "driver/checker.h"
#include "driver/config_context.h"
#include "lint/config/discovery.h"

namespace spacklint {

/// The configuration at the plan's paths, in the checker's files.
config::FoundConfiguration find_configuration(Checker& checker);

/// Which configurations are put to the solver, which takes far longer than the other rules.
struct Solving {
  bool is_wanted = true;
  /// If this is set, a configuration is left out that reads none of the `changed` files, and whose
  /// packages have lost nothing since this state. The solver could find nothing new in it.
  Workspace* earlier = nullptr;
  std::span<const std::string> changed{};
};

/// Runs the selected rules on it. The recipes' facts come from the store.
CheckResult check_configuration(Checker& checker, const std::vector<config::Origin>& origins,
                                const Solving& solving = {});
/// The same, with the configuration read from `files`, and only the recipes from the workspace.
CheckResult check_configuration(Workspace& workspace, const FileTree& files, const CheckPlan& plan,
                                const std::vector<config::Origin>& origins,
                                const Solving& solving = {});

/// A clause on the first external that is an error, which the solver does not see. Empty if there
/// is none.
std::string refusal_of_externals(const FileTree& files, const config::Configuration& configuration,
                                 const ConfigContexts::Context& context);

}  // namespace spacklint
