#pragma once

#include <memory>

#include "driver/check.h"

namespace spacklint {

/// Which folders one part of a run leaves to the other parts. A run has a part for each folder with
/// its own settings file.
struct Division {
  /// The folders below the part's paths that other parts judge.
  std::vector<std::string> ceded;
  /// The part's paths that the user did not name, and that were found by their settings files. It
  /// is no error if they hold nothing to check.
  std::vector<std::string> unnamed;
  /// The roots of the repositories that the whole run checks.
  std::vector<std::string> repositories;

  bool cedes(const std::string& path) const;
  bool may_be_empty(const std::string& path) const;
};

/// What one run is asked to check, and how.
struct CheckPlan {
  /// The files and folders to check. There is at least one.
  std::vector<std::string> paths;
  std::vector<std::string> lookup_repositories;
  Selection selection;
  unsigned jobs = 1;
  StoreAccess store;
  /// The releases of Spack that the user asked to check for, or 0 to infer them from the
  /// repositories.
  api::Releases spack_version = 0;
  /// Whether this machine's environment variables and Spack's git clones may be used to find the
  /// repositories in an environment's `repos`.
  bool uses_host = false;
  /// Extra scope folders that apply to every configuration, lowest priority first.
  std::vector<std::string> scopes{};
  Division division{};

  WorkspacePlan for_workspace() const;
};

/// One state of the files, and the check to make on it.
class Checker {
 public:
  /// Opens the workspace for `plan`. Throws Error if the Workspace cannot be opened.
  Checker(const FileTree& files, CheckPlan plan);
  /// Makes a checker with the plan of `present`, for an earlier state of the files.
  Checker(const FileTree& earlier, const Checker& present);

  const CheckPlan& plan() const { return plan_; }
  Workspace& workspace() { return workspace_; }

  CheckResult check(const std::vector<RecipeRef>& targets);

 private:
  CheckPlan plan_;

  Workspace workspace_;
};

}  // namespace spacklint
