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
  /// Works out the bumps of the targets, and then those that they need, wave by wave.
  void work_out_all(Workspace& workspace, fetch::Evidence& evidence);
  /// Adds to `order` what the bump needs, each after what that needs in turn.
  void add_prerequisites(const upstream::Bump& bump, std::vector<const upstream::Bump*>& order,
                         std::vector<const upstream::Bump*>& seen) const;
  /// The findings of `check` and of the topic `graph` that the edited recipes bring.
  std::vector<Finding> check_edits(Checker& before, const FileTree& after,
                                   const std::vector<std::string>& paths) const;

  fetch::Network& network_;
  upstream::BumpOptions options_;
  bool writes_;
  /// Those that the user asked for come first.
  std::vector<upstream::Bump> bumps_;
  std::size_t added_ = 0;
};

}  // namespace spacklint
