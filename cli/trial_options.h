#pragma once

#include <string>
#include <vector>

#include "cli/options.h"
#include "trial/campaign.h"

namespace spacklint {

/// The options of `trial plan`, `trial concretize` and `trial build`.
struct TrialOptions : CommonOptions {
  /// `jobs` stays 0 unless the user gives it, since this machine's cores do not limit a Slurm
  /// cluster.
  TrialOptions() { jobs = 0; }

  bool exhaustive = false;
  bool dependents = false;
  unsigned max_trials = 20;
  std::string host;
  std::string shard = "1/1";

  bool build = false;
  bool tests = false;
  trial::SpackOptions spack;
  bool allow_private = false;
  /// The value of --max-time as the user typed it; empty if it was not given.
  std::string max_time;
  std::string log_dir;
  bool slurm = false;
  std::vector<std::string> sbatch;

  unsigned local_jobs() const { return jobs > 0 ? jobs : available_cores(); }
};

/// Adds the positional arguments, and the options that choose which trials to run.
void add_plan_options(Command& command, TrialOptions& options);
/// Adds the options that say how Spack is run. `options.build` must be set first.
void add_spack_options(Command& command, TrialOptions& options);

/// Converts the command line's options to those for running trials. Throws Error for options that
/// do not go together. The result keeps a reference to `options`.
trial::CampaignOptions campaign_options(const TrialOptions& options);

}  // namespace spacklint
