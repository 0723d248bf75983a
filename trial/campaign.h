#pragma once

#include <optional>

#include "trial/plan/planner.h"
#include "trial/run/slurm.h"
#include "trial/spack/sandbox.h"
#include "trial/verdict/blame.h"

namespace spacklint::trial {

struct CampaignOptions {
  /// Whether each spec is also fetched, patched and installed after it is solved.
  bool build = false;
  bool tests = false;
  SpackOptions spack;
  unsigned jobs = 1;
  /// The time limit for each trial.
  std::chrono::seconds limit{0};
  std::optional<SlurmOptions> slurm;
  /// The folder for what is kept between runs. Empty to keep nothing.
  std::string cache_directory;
  /// The folder for the logs. Empty to use the run's folder in the cache.
  std::string log_directory;
  /// Returns a shell command that runs one trial alone.
  std::function<std::string(const Trial&)> repeat;
  /// Checks what a build has installed, and returns the worst severity among the findings, if there
  /// are any. The files are then moved to the folder `kept`. A spec with a warning or an error is
  /// built at the base revision too.
  std::function<std::optional<Severity>(const Trial&, const TrialVerdict&, const std::string& kept,
                                        bool is_at_base)>
      inspect;
};

/// All that is known of a trial that did not pass. The rules in rules/trial make a finding of it.
struct Failure {
  const Trial* trial = nullptr;
  TrialVerdict verdict;
  Blame blame;
  /// What came of the same spec at the base revision, if it was tried there.
  std::optional<TrialVerdict> at_base{};
  std::string spack_version{};
  std::string log{};
  /// A shell command that runs this trial alone.
  std::string repeat{};
  std::chrono::seconds limit{0};
};

struct CampaignResult {
  std::vector<Failure> failures;
  /// The specs that have a verdict. These are all the specs, unless the run was interrupted.
  std::vector<std::string> tried;
  bool interrupted = false;
  std::string log_directory;
};

/// Runs each trial with Spack, and repeats those that fail at the `base` revision, if that is not
/// null. Throws Error, with advice, if there is no Spack or it can solve nothing.
CampaignResult run_campaign(const std::vector<Trial>& trials, const CampaignOptions& options,
                            const Base* base, Progress& progress);

}  // namespace spacklint::trial
