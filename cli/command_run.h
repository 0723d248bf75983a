#pragma once

#include "cli/reporting.h"
#include "cli/scene.h"
#include "driver/pipeline.h"

namespace spacklint {

/// One run of a command that reports findings, from its options to its exit status.
class CommandRun {
 public:
  /// Finds the user's repositories, the revisions and the settings. The last two arguments are
  /// those of the Scene. Throws Error.
  CommandRun(CommonOptions& options, const CommandRules& rules, const std::string& repo_since = "",
             bool fills_sparse = false);

  const FileTree& files() const { return scene_.files(); }
  const CheckRequest& request() const { return request_; }

  /// The first lines of the summary.
  using Summary = std::function<std::string(const RunResult&, const Conclusion&)>;
  /// Runs the pipeline, makes or shows its fixes or writes a baseline if the options ask for that,
  /// prints the findings and the summary, and returns the exit status.
  int run(Pipeline& pipeline, const Summary& summary) const;

 private:
  std::string closing_lines(const RunResult& result, const Conclusion& conclusion) const;

  const CommonOptions& options_;
  std::vector<std::string> found_repos_;
  Scene scene_;
  /// A note for each name in `--select` that is not the command's.
  std::vector<Finding> unreported_;
  Settings settings_;
  CheckRequest request_;
};

}  // namespace spacklint
