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
  /// If set, only the findings that this change adds are reported.
  const GitChange* change = nullptr;
  BaselineSource baseline;
  CommandRules rules{"check", check_rules()};
  /// Whether the change is to a repository that is only used for look-ups. Every finding that it
  /// causes is then listed, and none is folded into a common cause.
  bool is_upgrade = false;
  /// Whether findings that repeat one cause are reported as one finding.
  bool folds_repeats = false;
};

struct RunResult : CheckResult {
  /// What the run was asked to check.
  Assignment assignment{};
  /// The recipes at the paths that the run was asked to check.
  std::vector<RecipeRef> targets{};
  /// For `check`, the modules of base classes at those paths.
  std::vector<RecipeRef> shared_modules{};
  /// The command's own lines for the summary.
  std::string summary{};
  /// The changes that the command itself showed and did not make.
  std::string diff{};
  /// Whether the network was down or the run was interrupted. The absence of a finding then proves
  /// nothing.
  bool is_cut_short = false;
  /// The fingerprints of findings that the run has shown to be gone, although it checked their rule
  /// only in part (see `CommandRules::partial`).
  std::set<std::string> refuted{};
  /// The findings that were folded into another finding, which stands for their common cause.
  /// They are still written to a baseline.
  std::vector<Finding> consequences{};
  /// The fingerprints of the findings that the baseline accepted.
  std::set<std::string> accepted{};
  /// The baseline's entries that were checked and matched no finding.
  Baseline stale{};
};

/// Takes every command's findings from the rules to the user. A command supplies `examine`, which
/// gathers its evidence, runs the selected rules on it and subtracts the findings of a change's
/// base revision. The pipeline opens the workspace, sets the configured severities, subtracts the
/// baseline, adds the notes on what was not checked and saves the store. A JointRun repeats all
/// that after each round of fixes.
///
/// A finding that "withholds a pass" says that something could not be confirmed, and no step may
/// hide it. It is kept even if its rule is not selected, and a suppression comment or a baseline
/// leaves a note in its place. The member functions throw Error.
class Pipeline {
 public:
  Pipeline(const FileTree& files, CheckRequest request)
      : request_(std::move(request)), files_(files) {}
  virtual ~Pipeline() = default;

  RunResult check() { return run(files_, request_.plan); }
  /// Runs the check on the files with the fixer's fixes applied.
  RunResult check(const Fixer& fixer);

  /// Returns a test of whether this run checked what an entry of the baseline at `path` is about.
  /// Such an entry is stale if it matched no finding.
  EntryTest judged_entries(const std::string& path, const RunResult& result) const;
  /// Whether the run covered everything that the baseline can have entries for, including deleted
  /// packages.
  virtual bool covers_all(const std::string& baseline) const;

  const FileTree& files() const { return files_; }
  const CheckRequest& request() const { return request_; }

 protected:
  /// Gathers the command's evidence and runs its rules. The findings that it returns must be
  /// finalised, and filtered by `screen` or in an equivalent way.
  virtual RunResult examine(Checker& checker) = 0;
  /// May replace findings that have a common cause by one finding that names it. The replaced
  /// findings move to `consequences`.
  virtual void name_causes(Checker& /*checker*/, RunResult& /*result*/) const {}

  Assignment assignment(bool needs_loaded_recipes) const;
  /// The command's selected rules, plus those that always run because they report what could not be
  /// confirmed (`withholds_a_pass`).
  Rules rules_to_run() const;
  /// Adds `findings` to the result, except those that per-path settings or suppression comments
  /// rule out, and withdraws harmful fixes. `check` does not call this: it filters each recipe's
  /// findings itself, and caches the outcome.
  void screen(Workspace& workspace, std::vector<Finding> findings, RunResult& result) const;

  const CheckRequest request_;

 private:
  RunResult run(const FileTree& files, CheckPlan plan);

  const FileTree& files_;
  /// The checker of the last run. It is slow to free, so it is kept until the pipeline's owner
  /// destroys the pipeline.
  std::optional<Checker> checker_;
};

}  // namespace spacklint
