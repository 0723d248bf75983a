#include <optional>
#include "cli/commands.h"
#include "cli/fetch_run.h"
#include "driver/catalogue.h"
#include "fetchcheck/rules.h"
#include "lint/source/temporary_folder.h"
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
  // Recipes are judged again after their fixes, which must not download each archive again.
  std::optional<TemporaryFolder> scratch;
  if (reading.cache_folder.empty() && reading.folder.empty() && options.wants_fixes())
    reading.cache_folder = scratch.emplace("spacklint-source").path();
  FetchRun run(
      options,
      {"source",
       rules_named(upstream::kUnreadSource.topic, ""),
       {&fetch::kChecksumMismatch, &fetch::kHtmlInsteadOfArchive, &fetch::kUnverifiedSource}},
      "downloads");
  const std::optional<fetch::RecipeSet> before = run.recipes_before();
  return run.run([&](const fetch::RecipeSet& recipes, std::span<const fetch::Source>) {
    return upstream::check_sources(recipes, before ? &*before : nullptr, reading, run.network());
  });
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
