#pragma once

#include <optional>
#include <string>

#include "driver/accepting.h"
#include "driver/account.h"
#include "driver/checker.h"
#include "driver/fixing.h"
#include "driver/settings.h"
#include "lint/source/git_change.h"

namespace spacklint {

/// What one command is asked to report.
struct CheckRequest {
  CheckPlan plan;
  /// If set, only the findings that it adds count.
  const GitChange* change = nullptr;
  BaselineSource baseline;
  CommandRules rules{"check", check_rules()};
};

struct RunResult : CheckResult {
  /// What the run was asked to judge, and the recipes there.
  Assignment assignment{};
  std::vector<RecipeRef> targets{};
  /// The command's own lines for the summary.
  std::string summary{};
  /// The changes that the command itself showed and did not make.
  std::string diff{};
  /// The network was down or the run was interrupted, so a finding that it lacks may still be true.
  bool is_cut_short = false;
  /// The fingerprints of findings that the run has shown to be gone, though their rule is
  /// `partial`.
  std::set<std::string> refuted{};
};

/// The way of every command's findings from the rules to the user. A command supplies `examine`,
/// which gathers its evidence, runs the selected rules on it and subtracts what a change's base
/// had. The pipeline opens the workspace, grades the findings, subtracts the baseline, completes
/// the account and saves the store, and does all that again after each round of fixes.
///
/// No step may turn a finding that withholds a pass into silence. The selection keeps such a
/// finding, and a comment or a baseline leaves a note in its place. The members throw Error.
class Pipeline {
 public:
  Pipeline(const FileTree& files, CheckRequest request)
      : request_(std::move(request)), files_(files) {}
  virtual ~Pipeline() = default;

  RunResult check() { return run(files_, request_.plan); }
  /// Has `fixer` make every fix, and returns what is left to report after them.
  RunResult fix(Fixer& fixer);
  /// Makes the file accept the result's findings, and keeps the entries that the run did not judge.
  /// Returns how many those are.
  std::size_t write_baseline(const std::string& path, const RunResult& result) const;

  const FileTree& files() const { return files_; }
  const CheckRequest& request() const { return request_; }

 protected:
  /// The findings of the result are finalised, and have been through `screen` or its like.
  virtual RunResult examine(Checker& checker) = 0;

  Assignment assignment(bool needs_loaded_recipes) const;
  /// The command's rules that are selected, and those that withhold a pass.
  Rules rules_to_run() const;
  /// Adds findings to the result, less those that a path's settings or a comment rule out, and
  /// without the fixes that do harm. `check` does this for each recipe, and stores the outcome.
  void screen(Workspace& workspace, std::vector<Finding> findings, RunResult& result) const;

  const CheckRequest request_;

 private:
  RunResult run(const FileTree& files, CheckPlan plan);
  /// Whether the run would have matched an entry of the baseline at `path`, were it still true.
  EntryTest judged_entries(const std::string& path, const RunResult& result) const;

  const FileTree& files_;
  /// That of the last run. It is slow to free, so its owner decides when.
  std::optional<Checker> checker_;
};

}  // namespace spacklint
