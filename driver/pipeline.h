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
  /// The change is one of the repositories that are looked up, so all that it breaks is wanted.
  bool is_upgrade = false;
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
  /// The findings that one entry of the account stands for. A baseline is made of these too.
  std::vector<Finding> consequences{};
  /// The fingerprints that the baseline matched, and its judged entries that matched nothing.
  std::set<std::string> accepted{};
  Baseline stale{};
};

/// The way of every command's findings from the rules to the user. A command supplies `examine`,
/// which gathers its evidence, runs the selected rules on it and subtracts what a change's base
/// had. The pipeline opens the workspace, grades the findings, subtracts the baseline, completes
/// the account and saves the store. A JointRun has it do all that again after each round of fixes.
///
/// No step may turn a finding that withholds a pass into silence. The selection keeps such a
/// finding, and a comment or a baseline leaves a note in its place. The members throw Error.
class Pipeline {
 public:
  Pipeline(const FileTree& files, CheckRequest request)
      : request_(std::move(request)), files_(files) {}
  virtual ~Pipeline() = default;

  RunResult check() { return run(files_, request_.plan); }
  /// The same for the files with the fixes so far.
  RunResult check(const Fixer& fixer);

  /// Whether the run would have matched an entry of the baseline at `path`, were it still true.
  EntryTest judged_entries(const std::string& path, const RunResult& result) const;
  /// Whether the run looked at all that the baseline can be about, even at what has been deleted.
  virtual bool covers_all(const std::string& baseline) const;

  const FileTree& files() const { return files_; }
  const CheckRequest& request() const { return request_; }

 protected:
  /// The findings of the result are finalised, and have been through `screen` or its like.
  virtual RunResult examine(Checker& checker) = 0;
  /// May move findings that are left to report into `consequences`, and name their cause.
  virtual void name_causes(Checker& /*checker*/, RunResult& /*result*/) const {}

  Assignment assignment(bool needs_loaded_recipes) const;
  /// The command's rules that are selected, and those that withhold a pass.
  Rules rules_to_run() const;
  /// Adds findings to the result, less those that a path's settings or a comment rule out, and
  /// without the fixes that do harm. `check` does this for each recipe, and stores the outcome.
  void screen(Workspace& workspace, std::vector<Finding> findings, RunResult& result) const;

  const CheckRequest request_;

 private:
  RunResult run(const FileTree& files, CheckPlan plan);

  const FileTree& files_;
  /// That of the last run. It is slow to free, so its owner decides when.
  std::optional<Checker> checker_;
};

}  // namespace spacklint
