#pragma once

#include <functional>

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
  /// The `--repo` folders, as `workspace` was given them.
  std::vector<std::string> lookup_repositories;
  /// Takes every version, variant and condition for new.
  bool exhaustive = false;
  bool dependents = false;
  /// Adds, as the last trials, the defaults that something deep in the graph rules out. A run that
  /// left them out would pass a package that cannot be installed.
  bool tries_doomed = false;
  /// Caps the trials that are planned, and not the specs that are given.
  std::size_t max_trials = 20;
  /// Such as "linux-x86_64"; empty for this machine.
  std::string host;
  Shard shard;
  /// Whether the recipe at a path is to be passed over.
  std::function<bool(const std::string&)> is_excluded = [](const std::string&) { return false; };
};

/// Whether a command-line argument is taken for a path, and not for a spec.
bool is_path_argument(const std::string& argument);

/// The same files and options give the same plan. `base` may be null. Throws Error for an argument
/// that is neither a path with recipes nor a spec of a known package.
Plan make_plan(Workspace& workspace, const PlanOptions& options, const Base* base);

}  // namespace spacklint::trial
