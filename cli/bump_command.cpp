#include <memory>

#include "cli/command_run.h"
#include "cli/commands.h"
#include "cli/fetching.h"
#include "driver/bump_run.h"
#include "lint/source/path.h"
#include "rules/named_rules.h"

namespace spacklint {
namespace {

struct BumpCommandOptions : FetchOptions {
  upstream::BumpOptions bump;
};

/// Throws Error for options that do not go together.
void check_bump_options(const BumpCommandOptions& options) {
  const upstream::BumpOptions& bump = options.bump;
  if (options.paths.empty()) throw Error("name the recipes to bump, or a folder of them");
  const std::optional<Version> version = Version::parse(bump.version);
  if (!bump.version.empty() && !(version && is_numbered(*version)))
    throw Error(fmt::format("--to {}: give the version of a release, such as 1.2.3", bump.version));
  if (bump.version.empty() && !(bump.archive + bump.previous_archive).empty())
    throw Error("--archive and --previous-archive need --to, to say which version is added");
  if (options.origins.mirror_only && bump.archive.empty())
    throw Error("a mirror has no release that the recipe lacks, so --mirror-only needs --archive");
  for (const std::string& path : {bump.archive, bump.previous_archive}) {
    if (!path.empty() && DiskTree().kind(absolute_path(path)) != FileKind::File)
      throw Error(fmt::format("there is no file {}", path));
  }
}

int run_bump(BumpCommandOptions& options) {
  check_bump_options(options);
  options.bump.origins =
      options.origins.mirrors.empty() ? options.origins : options.origin_options();
  if (options.select.empty()) options.extend_select.emplace_back("graph");
  CommandRules rules{"bump", rules_of_topic("bump"), rules_of_topic("source")};
  // Do not suggest lifting an upper bound on a dependency. If one is left after `bump` has compared
  // the two releases, a maintainer has found it necessary.
  std::erase(rules.borrowed, &rules::lifted_cap::rule);
  std::ranges::copy(check_rules(), std::back_inserter(rules.borrowed));
  const CommandRun command(options, rules);
  Progress progress = Progress::on_standard_error("downloads");
  fetch::Network network(options.network_options(), progress);
  BumpRun run(command.files(), command.request(), network, options.bump, !options.diff);
  const int status = command.run(run, [](const RunResult& result, const Conclusion& conclusion) {
    return fmt::format("{}Checked {}: {}.\n", result.summary,
                       count_of(result.packages.size(), "recipe"), conclusion.counts());
  });
  return run.added() == 0 ? kCouldNotRun : status;
}

}  // namespace

void add_bump_command(Command& program) {
  const auto options = std::make_shared<BumpCommandOptions>();
  upstream::BumpOptions& bump = options->bump;
  Command command = program.add_command(
      "bump", "Add a new version to recipes, with the dependencies that it needs");
  add_input_options(command, *options, "Recipes, package folders or repositories");
  command.option("--package-version,--to", "VERSION", bump.version,
                 "Add this version; for one recipe only (default: the newest release)");
  command.flag("--with-dependencies", bump.with_dependencies,
               "Also add the versions of dependencies that the new version needs");
  command.flag("--diff", options->diff, "Show the edits as a diff, and write nothing");
  command.refuse("--fix", "`bump` edits recipes without --fix; pass --diff to only see the edits");
  command.option("--archive", "FILE", bump.archive,
                 "Use this file as the archive of the new version, in place of a download");
  command.option("--previous-archive", "FILE", bump.previous_archive,
                 "Use this file as the archive of the version before the new one");
  add_survey_options(command, bump.survey);
  add_report_options(command, *options);
  add_network_options(command, *options);
  add_download_options(command, *options);
  command.footer(
      "The exit status is 0 if the recipes are ready, 1 if the findings name something that you "
      "still have to edit, and 2 if no version was added.");
  command.on_run([options] { return run_bump(*options); });
}

}  // namespace spacklint
