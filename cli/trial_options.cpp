#include "cli/trial_options.h"

#include <fmt/format.h>

#include "cli/console.h"
#include "lint/base/strings.h"
#include "lint/report/output.h"
#include "lint/source/path.h"

namespace spacklint {
namespace {

unsigned default_timeout(const TrialOptions& options) { return options.build ? 7200 : 900; }

/// A spec is looked up around the working directory, so one from elsewhere needs a `cd` first.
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
  for (const std::string& scope : options.spack.scopes) add_path("--spack-config", scope);
  for (const std::string& mirror : options.spack.mirrors) add_path("--mirror", mirror);
  if (options.spack.mirror_only) words.emplace_back("--mirror-only");
  for (const std::string& name : options.spack.kept_variables)
    words.insert(words.end(), {"--keep-env", name});
  if (options.tests) words.emplace_back("--tests");
  if (options.timeout > 0) {
    words.insert(words.end(), {"--timeout", std::to_string(options.timeout)});
  }
  return (moves ? trial::shell_line({"cd", root}) + " && " : "") + trial::shell_line(words);
}

}  // namespace

void add_plan_options(Command& command, TrialOptions& options) {
  add_input_options(command, options,
                    "Specs to try, or recipes and repositories to plan trials for (default: .)");
  command.option("--since", "REF", options.since,
                 "Plan for what the work tree changes against its merge base with REF");
  command.flag("--exhaustive", options.exhaustive,
               "Cover every version, variant and condition, changed or not");
  command.flag("--dependents", options.dependents, "Also try each direct dependent");
  command.option("--max-trials", "N", options.max_trials,
                 fmt::format("Plan at most this many (default: {})", options.max_trials), 1);
  command.option("--host", "HOST", options.host,
                 "Plan for this kind of machine, such as linux-aarch64 (default: this one's)");
  command.option("--shard", "I/N", options.shard, "Take part I of the plan split into N");
}

void add_spack_options(Command& command, TrialOptions& options) {
  command.option("--spack", "PATH", options.spack.spack,
                 "The Spack to drive (default: SPACK_ROOT, then PATH)");
  command.option("--spack-config", "DIR", options.spack.scopes,
                 "A Spack configuration scope with compilers, externals or mirrors; repeatable");
  command.option("--mirror", "URL", options.spack.mirrors, "A Spack source mirror; repeatable");
  command.flag("--mirror-only", options.spack.mirror_only,
               "Have Spack fetch from mirrors only, and ask no git server");
  command.option("--keep-env", "NAME", options.spack.kept_variables,
                 "Pass this environment variable, or those that match it, to Spack and the "
                 "recipes; repeatable");
  command.check("--keep-env", [](const std::string& name) {
    if (name.empty() || contains(name, "="))
      throw Error("--keep-env takes the name of a variable, without its value");
  });
  command.flag("--allow-private", options.allow_private,
               "Always so in trials: recipe code can reach any address");
  if (options.build) command.flag("--tests", options.tests, "Run the package's tests too");
  command.option("--timeout", "SECONDS", options.timeout,
                 fmt::format("The limit for each trial (default: {})", default_timeout(options)),
                 1);
  command.option("--log-dir", "DIR", options.log_dir,
                 "Where to put Spack's logs (default: in the cache)");
  command.flag("--slurm", options.slurm, "Run the trials as a Slurm job array");
  command.option("--sbatch", "OPTION", options.sbatch,
                 "Pass this to sbatch, as in --sbatch=--partition=debug; repeatable");
}

trial::CampaignOptions campaign_options(const TrialOptions& options) {
  if (!options.sbatch.empty() && !options.slurm) throw Error("--sbatch goes with --slurm");
  for (const std::string& scope : options.spack.scopes) {
    if (DiskTree().kind(absolute_path(scope)) != FileKind::Directory) {
      throw Error(fmt::format(
          "--spack-config {} is no folder; give one that holds packages.yaml and the like", scope));
    }
  }
  trial::CampaignOptions campaign{
      .build = options.build,
      .tests = options.tests,
      .spack = options.spack,
      .jobs = options.local_jobs(),
      .limit =
          std::chrono::seconds(options.timeout > 0 ? options.timeout : default_timeout(options)),
      .cache_directory = options.cache_directory(),
      .log_directory = options.log_dir,
      .repeat = [&options](const trial::Trial& trial) { return repeat_command(options, trial); },
      .say = [](const std::string& line) { write_message(printable(line) + "\n"); }};
  if (options.slurm) campaign.slurm = trial::SlurmOptions{options.sbatch, options.jobs};
  return campaign;
}

}  // namespace spacklint
