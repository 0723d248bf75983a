#pragma once

#include "driver/pipeline.h"
#include "fetchcheck/evidence.h"

namespace spacklint {

/// What a command that fetches has to work with, and where it puts any findings of its own.
struct Errand {
  const fetch::RecipeSet& recipes;
  fetch::Network& network;
  /// The rules that will run.
  const Rules& rules;
  std::vector<Finding>& findings;
};
using Gather = std::function<fetch::Evidence(const Errand&)>;

/// The pipeline of `urls`, `checksum` and `source`, whose evidence comes over the network.
class FetchRun : public Pipeline {
 public:
  FetchRun(const FileTree& files, CheckRequest request, fetch::Network& network, Gather gather)
      : Pipeline(files, std::move(request)), network_(network), gather_(std::move(gather)) {}

 private:
  RunResult examine(Checker& checker) override;
  /// Gathers the evidence for `result.targets`, runs the rules on it, and fills in the rest of
  /// `result`.
  void judge(Workspace& workspace, RunResult& result);

  fetch::Network& network_;
  Gather gather_;
  std::optional<Checker> before_;
  std::vector<RecipeRef> former_targets_;
  /// The result before any fix.
  std::optional<RunResult> first_;
};

}  // namespace spacklint
