#pragma once

#include <memory>

#include "driver/check.h"

namespace spacklint {

/// How one part of a run stands to the others, where folders have settings of their own.
struct Division {
  /// The folders below the part's paths that other parts judge.
  std::vector<std::string> ceded;
  /// Those of its paths that a search for settings found. They need hold nothing to check.
  std::vector<std::string> unnamed;
  /// The roots of the repositories that the whole run checks.
  std::vector<std::string> repositories;

  bool cedes(const std::string& path) const;
  bool may_be_empty(const std::string& path) const;
};

/// What one run is asked to check, and how.
struct CheckPlan {
  /// Not empty.
  std::vector<std::string> paths;
  std::vector<std::string> lookup_repositories;
  Selection selection;
  unsigned jobs = 1;
  StoreAccess store;
  /// The target that the user stated; none if it follows from the repositories.
  api::Releases spack_version = 0;
  /// Whether an environment's `repos` may be found through the host's variables and clones.
  bool uses_host = false;
  /// The further scopes of every configuration, lowest priority first.
  std::vector<std::string> scopes{};
  Division division{};

  WorkspacePlan for_workspace() const;
};

/// One state of the files, and the check to make on it.
class Checker {
 public:
  /// Throws Error, as Workspace does.
  Checker(const FileTree& files, CheckPlan plan);
  /// The same check on an earlier state of the files.
  Checker(const FileTree& earlier, const Checker& present);

  const CheckPlan& plan() const { return plan_; }
  Workspace& workspace() { return workspace_; }

  CheckResult check(const std::vector<RecipeRef>& targets);

 private:
  CheckPlan plan_;

  Workspace workspace_;
};

}  // namespace spacklint
