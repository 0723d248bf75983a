#pragma once

#include <deque>

#include "driver/pipeline.h"
#include "upstream/bump.h"

namespace spacklint {

/// The pipeline of `bump`. It adds the versions in memory, checks the result as `source` and
/// `check --since` would, and then writes the recipes or shows the diff.
class BumpRun : public Pipeline {
 public:
  BumpRun(const FileTree& files, CheckRequest request, fetch::Network& network,
          upstream::BumpOptions options, bool writes)
      : Pipeline(files, std::move(request)),
        network_(network),
        options_(std::move(options)),
        writes_(writes) {}

  /// How many versions have been added.
  std::size_t added() const { return added_; }

 private:
  RunResult examine(Checker& checker) override;
  /// Works out the bumps of the targets, and then those of the dependencies that they need, one
  /// level of dependencies at a time.
  void work_out_all(Workspace& workspace, fetch::Evidence& evidence);
  /// Appends to `order` the bumps that `bump` needs, each after its own prerequisites.
  void add_prerequisites(const upstream::Bump& bump, std::vector<const upstream::Bump*>& order,
                         std::vector<const upstream::Bump*>& seen) const;
  /// The new findings that the edits cause, from the rules of `check` and of the topic `graph`.
  std::vector<Finding> check_edits(Checker& before, const FileTree& after,
                                   const std::vector<std::string>& paths) const;

  fetch::Network& network_;
  upstream::BumpOptions options_;
  bool writes_;
  /// All the bumps of the run. Those that the user asked for come before those of dependencies.
  std::vector<upstream::Bump> bumps_;
  std::size_t added_ = 0;
};

}  // namespace spacklint
