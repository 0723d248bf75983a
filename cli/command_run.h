#pragma once

#include "cli/reporting.h"
#include "cli/scene.h"
#include "driver/parts.h"
#include "driver/pipeline.h"

namespace spacklint {

/// One run of a command that reports findings, from its options to its exit status.
class CommandRun {
 public:
  /// Says whether the first path's settings apply to all folders (`Together`), or each folder takes
  /// its nearest settings file (`Apart`).
  enum class Folders : std::uint8_t { Together, Apart };

  /// Finds the user's repositories, the revisions and the settings. `repo_since` and `fills_sparse`
  /// are passed on to the constructor of Scene. Throws Error.
  CommandRun(CommonOptions& options, const CommandRules& rules, const std::string& repo_since = "",
             bool fills_sparse = false, Folders folders = Folders::Together);

  const FileTree& files() const { return scene_.files(); }
  /// One request for each part of the run. A part is a group of paths with the same settings.
  const std::vector<CheckRequest>& requests() const { return requests_; }
  const CheckRequest& request() const { return requests_.front(); }

  /// A function that returns the first lines of the run's summary.
  using Summary = std::function<std::string(const RunResult&, const Conclusion&)>;
  /// Runs a pipeline for each request, makes or shows their fixes or writes a baseline if the
  /// options ask for that, prints the findings and the summary, and returns the exit status.
  int run(std::vector<Pipeline*> pipelines, const Summary& summary) const;
  int run(Pipeline& pipeline, const Summary& summary) const { return run({&pipeline}, summary); }

 private:
  std::string closing_lines(const RunResult& result, const Conclusion& conclusion) const;

  const CommonOptions& options_;
  std::vector<Part> parts_;
  Scene scene_;
  /// A `not-checked` note for each name in `--select` that this command does not report.
  std::vector<Finding> unreported_;
  std::vector<CheckRequest> requests_;
};

}  // namespace spacklint
