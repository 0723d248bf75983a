#include "cli/trial_options.h"

#include <fmt/format.h>

#include "cli/quantities.h"
#include "lint/base/strings.h"
#include "lint/report/output.h"
#include "lint/source/path.h"

namespace spacklint {
namespace {

std::string default_max_time(const TrialOptions& options) { return options.build ? "2h" : "15m"; }

/// The shell command that repeats one trial. Specs are looked up around the working directory, so
/// the command starts with a `cd` if the trial's repository lies elsewhere.
std::string repeat_command(const TrialOptions& options, const trial::Trial& trial) {
  const std::string& root = trial.index->repositories().front()->root();
  const std::string here = absolute_path(".");
  const bool moves = !is_within(root, here) && !is_within(here, root);
  std::vector<std::string> words = {"spacklint", "trial", options.build ? "build" : "concretize",
                                    trial.spec};
  const auto add_path = [&](const char* option, const std::string& path) {
    const bool as_given = !moves || contains(path, "://");
    if (!path.empty()) words.insert(words.end(), {option, as_given ? path : absolute_path(path)});
  };
  for (const std::string& repository : options.repos) add_path("--repo", repository);
  add_path("--spack", options.spack.spack);
  for (const std::string& scope : options.spack.scopes) add_path("--scope", scope);
  for (const std::string& mirror : options.spack.mirrors) add_path("--mirror", mirror);
  if (options.spack.mirror_only) words.emplace_back("--mirror-only");
  for (const std::string& name : options.spack.kept_variables)
    words.insert(words.end(), {"--keep-env", name});
  if (options.tests) words.emplace_back("--tests");
  if (!options.max_time.empty()) words.insert(words.end(), {"--max-time", options.max_time});
  return (moves ? trial::shell_line({"cd", root}) + " && " : "") + trial::shell_line(words);
}

}  // namespace

void add_plan_options(Command& command, TrialOptions& options) {
  add_input_options(command, options,
                    "Specs to try, or recipes and repositories to plan trials for (default: .)");
  command.option("--since", "REF", options.since,
                 "Try only what has changed since your branch left the git revision REF, including "
                 "edits that are not committed");
  command.flag(
      "--exhaustive", options.exhaustive,
      "Try specs that cover every version, variant and condition, whether or not it has changed");
  command.flag("--dependents", options.dependents,
               "Also try each package that depends directly on these");
  command.option("--max-trials", "N", options.max_trials,
                 fmt::format("Try at most this many specs (default: {})", options.max_trials), 1);
  command.option("--host", "OS-ARCH", options.host,
                 "Plan for this kind of machine, such as linux-aarch64 (default: this one's)");
  command.option("--shard", "I/N", options.shard,
                 "Split the plan into N parts, and take only part I, as in 2/4");
}

void add_spack_options(Command& command, TrialOptions& options) {
  command.option(
      "--spack", "PATH", options.spack.spack,
      "Run this Spack, given as its program or its folder (default: SPACK_ROOT, then PATH)");
  command.option("--scope,--spack-config", "DIR", options.spack.scopes,
                 "Read Spack configuration, such as compilers and externals, from this folder, as "
                 "`spack -C` does; repeatable");
  command.option("--mirror", "URL", options.spack.mirrors,
                 "Fetch from this Spack source mirror too, given as a URL or a folder; repeatable");
  command.flag("--mirror-only", options.spack.mirror_only,
               "Fetch from the mirrors only, and contact no upstream server");
  command.option("--keep-env", "NAME", options.spack.kept_variables,
                 "Pass this environment variable, or those that match it, to Spack and the "
                 "recipes; repeatable");
  command.check("--keep-env", [](const std::string& name) {
    if (name.empty() || contains(name, "="))
      throw Error("--keep-env takes the name of a variable, without its value");
  });
  command.flag("--allow-private", options.allow_private,
               "Has no effect here, since the recipes' code can always reach any address");
  if (options.build) command.flag("--tests", options.tests, "Run the package's tests too");
  command.option("--max-time,--timeout", "TIME", options.max_time,
                 fmt::format("Stop a trial that takes longer than this (default: {})",
                             default_max_time(options)));
  command.option("--log-dir", "DIR", options.log_dir,
                 "Put Spack's logs in this folder (default: in the cache)");
  command.flag("--slurm", options.slurm, "Run the trials as a Slurm job array");
  command.option("--sbatch", "OPTION", options.sbatch,
                 "Pass this to sbatch, as in --sbatch=--partition=debug; repeatable");
}

trial::CampaignOptions campaign_options(const TrialOptions& options) {
  if (!options.sbatch.empty() && !options.slurm) throw Error("--sbatch goes with --slurm");
  for (const std::string& scope : options.spack.scopes) {
    if (DiskTree().kind(absolute_path(scope)) != FileKind::Directory) {
      throw Error(fmt::format(
          "--scope {} is not a folder; give one that holds packages.yaml and the like", scope));
    }
  }
  trial::CampaignOptions campaign{
      .build = options.build,
      .tests = options.tests,
      .spack = options.spack,
      .jobs = options.local_jobs(),
      .limit = std::chrono::ceil<std::chrono::seconds>(parse_duration(
          "--max-time", options.max_time.empty() ? default_max_time(options) : options.max_time,
          false)),
      .cache_directory = options.cache_directory(),
      .log_directory = options.log_dir,
      .repeat = [&options](const trial::Trial& trial) { return repeat_command(options, trial); }};
  if (options.slurm) campaign.slurm = trial::SlurmOptions{options.sbatch, options.jobs};
  return campaign;
}

}  // namespace spacklint
