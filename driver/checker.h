#pragma once

#include <memory>

#include "driver/check.h"

namespace spacklint {

/// What one run is asked to check, and how.
struct CheckPlan {
  /// Not empty.
  std::vector<std::string> paths;
  std::vector<std::string> lookup_repositories;
  Selection selection;
  unsigned jobs = 1;
  /// Empty for no cache.
  std::string cache_folder;
  /// The target that the user stated; none if it follows from the repositories.
  api::Releases spack_version = 0;
  /// Whether an environment's `repos` may be found through the host's variables and clones.
  bool uses_host = false;

  WorkspacePlan for_workspace() const;
};

/// One state of the files, as a Workspace that goes through the cache.
class Checker {
 public:
  /// Throws Error, as Workspace does.
  Checker(const FileTree& files, CheckPlan plan);
  /// The same check on an earlier state of the files.
  Checker(const FileTree& earlier, const Checker& present);
  ~Checker();

  const CheckPlan& plan() const { return plan_; }
  Workspace& workspace() { return workspace_; }

  CheckResult check(const std::vector<RecipeRef>& targets);
  /// Keeps the results so far for later runs.
  void save_cache() const;

 private:
  CheckPlan plan_;
  std::unique_ptr<ResultCache> cache_;
  Workspace workspace_;
};

}  // namespace spacklint
