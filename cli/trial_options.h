#pragma once

#include <string>
#include <vector>

#include "cli/options.h"
#include "trial/campaign.h"

namespace spacklint {

/// The options of `trial plan`, `trial concretize` and `trial build`.
struct TrialOptions : CommonOptions {
  /// `jobs` is 0 until it is given: a cluster is not bound by this machine's cores.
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
  /// As it was typed; empty until it is given.
  std::string max_time;
  std::string log_dir;
  bool slurm = false;
  std::vector<std::string> sbatch;

  unsigned local_jobs() const { return jobs > 0 ? jobs : available_cores(); }
};

/// The arguments, and the options that choose trials.
void add_plan_options(Command& command, TrialOptions& options);
/// The options that say how Spack is run. `options.build` must be set first.
void add_spack_options(Command& command, TrialOptions& options);

/// Throws Error for options that do not go together. The result refers to `options`.
trial::CampaignOptions campaign_options(const TrialOptions& options);

}  // namespace spacklint
