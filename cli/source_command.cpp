#include "cli/commands.h"
#include "cli/fetching.h"
#include "driver/source_findings.h"
#include "lint/source/temporary_folder.h"
#include "rules/named_rules.h"

namespace spacklint {
namespace {

struct SourceCommandOptions : FetchOptions {
  upstream::SourceOptions reading;
};

int run_source(SourceCommandOptions& options) {
  upstream::SourceOptions& reading = options.reading;
  if (!reading.folder.empty() && reading.version.empty())
    throw Error("--source-dir needs --package-version, to say which version the folder holds");
  reading.origins = options.origins;
  // With --source-dir, only remote patches are downloaded, so the download options are not
  // validated unless a mirror is given.
  if (reading.folder.empty() || !options.origins.mirrors.empty())
    reading.origins = options.origin_options();
  reading.cache_folder = options.cache_directory();
  // Recipes are checked again after they are fixed. Without a cache, keep what was read in a
  // temporary folder, so that the archives are not downloaded twice.
  std::optional<TemporaryFolder> scratch;
  if (reading.cache_folder.empty() && reading.folder.empty() && options.wants_fixes())
    reading.cache_folder = scratch.emplace("spacklint-source").path();
  CommandRules all{"source",
                   rules_of_topic("source"),
                   {&rules::checksum_mismatch::rule, &rules::html_instead_of_archive::rule,
                    &rules::unverified_source::rule}};
  if (!reading.version.empty()) all.partial = all.own;
  return run_fetching(options, all, "sources",
                      [&](const Errand& errand) { return inspect_sources(errand, reading); });
}

}  // namespace

void add_source_command(Command& program) {
  const auto options = std::make_shared<SourceCommandOptions>();
  Command command =
      program.add_command("source", "Compare recipes with the files in their archives");
  add_fetch_options(command, *options);
  add_download_options(command, *options);
  add_fix_options(command, *options);
  command.flag("--all-versions", options->reading.all_versions,
               "Read every version, and not only the preferred one");
  command.option("--package-version", "VERSION", options->reading.version,
                 "Read this version in place of the preferred one; for one recipe only");
  command.option(
      "--source-dir", "DIR", options->reading.folder,
      "Take the sources of --package-version from this unpacked folder, and download no archive");
  command.exclusive("--all-versions", "--package-version");
  add_baseline_options(command, *options);
  command.on_run([options] { return run_source(*options); });
}

}  // namespace spacklint
