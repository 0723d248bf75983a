#pragma once

#include "driver/checker.h"
#include "driver/config_context.h"
#include "lint/config/discovery.h"

namespace spacklint {

/// The configuration at the plan's paths, in the checker's files.
config::FoundConfiguration find_configuration(Checker& checker);

/// Chooses the configurations on which the solver runs, as it takes far longer than the other
/// rules.
struct Solving {
  bool is_wanted = true;
  /// The state before a change, or null. If it is set, the solver skips each configuration that
  /// reads none of the `changed` files and whose packages have lost nothing since that state,
  /// because it could find nothing new there.
  Workspace* earlier = nullptr;
  std::span<const std::string> changed{};
};

/// Runs the selected rules on the configurations in `origins`. The recipes' facts come from the
/// store.
CheckResult check_configuration(Checker& checker, const std::vector<config::Origin>& origins,
                                const Solving& solving = {});
/// Runs the selected rules on configurations that are read from `files`. Only the recipes come from
/// the workspace.
CheckResult check_configuration(Workspace& workspace, const FileTree& files, const CheckPlan& plan,
                                const std::vector<config::Origin>& origins,
                                const Solving& solving = {});

/// Returns "Spack may stop at ..." for the first external that has an error, which the solver would
/// not notice. Empty if no external has one.
std::string refusal_of_externals(const FileTree& files, const config::Configuration& configuration,
                                 const ConfigContexts::Context& context);

}  // namespace spacklint
