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
  /// The specs that the user gave, which are tried unchanged.
  std::vector<std::string> specs;
  /// If true, every version, variant and condition gets a trial, as if it were new.
  bool exhaustive = false;
  bool dependents = false;
  /// True if the plan is to be run, and not only printed. It then ends with the default specs that
  /// something deep in the graph rules out, since a run without them would pass a package that
  /// cannot be installed.
  bool will_run = false;
  /// The most trials to plan. The specs that the user gave do not count towards it.
  std::size_t max_trials = 20;
  /// The host to plan for, such as "linux-x86_64"; empty for the machine that spacklint runs on.
  std::string host;
  Shard shard;
};

/// Whether a command-line argument is taken for a path, and not for a spec.
bool is_path_argument(const std::string& argument);

/// Plans the trials. The same files and options always give the same plan. `base` may be null.
/// Throws Error for an argument that is neither a path with recipes nor a spec of a known package.
Plan make_plan(Workspace& workspace, const PlanOptions& options, const Base* base);

}  // namespace spacklint::trial
