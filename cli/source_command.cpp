#include "cli/commands.h"
#include "cli/fetch_run.h"
#include "upstream/rules.h"
#include "upstream/source_run.h"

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
  // A folder is read with no download, but for that of a remote patch.
  if (reading.folder.empty() || !options.origins.mirrors.empty())
    reading.origins = options.origin_options();
  reading.cache_folder = options.cache_directory();
  FetchRun run(options, upstream::kUnreadSource.topic, "downloads");
  const std::optional<fetch::RecipeSet> before = run.recipes_before();
  fetch::RunReport report =
      upstream::check_sources(run.recipes(), before ? &*before : nullptr, reading, run.network());
  run.filter(report.findings);
  return run.finish_with_fixes(report);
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
                 "Read this version of one recipe");
  command.option("--source-dir", "DIR", options->reading.folder,
                 "Read that version from an unpacked tree");
  command.exclusive("--all-versions", "--package-version");
  command.on_run([options] { return run_source(*options); });
}

}  // namespace spacklint
