#pragma once

#include "lint/repo/workspace.h"
#include "trial/plan/plan.h"

namespace spacklint::trial {

/// The revision that the files are compared with.
struct Base {
  const FileTree* files = nullptr;
  /// The files that differ, as sorted absolute paths.
  std::vector<std::string> changed_paths;
};

struct PlanOptions {
  /// Recipes to plan for, or folders of them.
  std::vector<std::string> paths;
  /// Tried as they are.
  std::vector<std::string> specs;
  /// Takes every version, variant and condition for new.
  bool exhaustive = false;
  bool dependents = false;
  /// The plan is to be run, and not only printed. It then has, as its last trials, the defaults
  /// that
  /// something deep in the graph rules out, since a run without them would pass a package that
  /// cannot be installed.
  bool will_run = false;
  /// Caps the trials that are planned, and not the specs that are given.
  std::size_t max_trials = 20;
  /// Such as "linux-x86_64"; empty for this machine.
  std::string host;
  Shard shard;
};

/// Whether a command-line argument is taken for a path, and not for a spec.
bool is_path_argument(const std::string& argument);

/// The same files and options give the same plan. `base` may be null. Throws Error for an argument
/// that is neither a path with recipes nor a spec of a known package.
Plan make_plan(Workspace& workspace, const PlanOptions& options, const Base* base);

}  // namespace spacklint::trial
