#include "cli/options.h"

#include <cstdlib>

#include "cli/reporting.h"
#include "driver/parts.h"
#include "lint/base/strings.h"
#include "lint/report/output.h"
#include "lint/source/path.h"

namespace spacklint {

std::vector<std::string> CommonOptions::paths_or_default() const {
  return paths.empty() ? std::vector<std::string>{"."} : paths;
}

std::string CommonOptions::cache_directory() const {
  if (no_cache) return "";
  if (!cache_dir.empty()) return absolute_path(cache_dir);
  const char* shared = std::getenv("XDG_CACHE_HOME");
  if (shared != nullptr && shared[0] == '/') return join_path(shared, "spacklint");
  const char* home = std::getenv("HOME");
  return home != nullptr && home[0] == '/' ? join_path(home, ".cache/spacklint") : "";
}

StoreAccess CommonOptions::open_store() const {
  const std::string folder = cache_directory();
  return {folder.empty() ? nullptr : std::make_shared<Store>(folder)};
}

std::vector<std::string> CommonOptions::find_repos() {
  Part whole = undivided(*this, paths_or_default(), paths_or_default().front());
  repos = std::move(whole.settings.repos);
  return std::move(whole.found_repos);
}

void add_repository_options(Command& command, CommonOptions& options) {
  command.option("--repo", "DIR", options.repos,
                 "A further repository to look packages up in; repeatable");
  command.option("-j,--jobs", "N", options.jobs,
                 "How much to do at once (default: the cores it may use)", 1);
  command.option("--cache-dir", "DIR", options.cache_dir,
                 "Where to cache (default: $XDG_CACHE_HOME/spacklint)");
  command.flag("--no-cache", options.no_cache, "Neither read nor write the cache");
}

void add_input_options(Command& command, CommonOptions& options, const std::string& paths_help) {
  command.positionals("PATH", options.paths, paths_help);
  add_repository_options(command, options);
}

void add_scope_option(Command& command, CommonOptions& options) {
  command.option("--scope", "DIR", options.scopes,
                 "A further scope of configuration, as for Spack's -C; repeatable");
}

void add_change_options(Command& command, CommonOptions& options) {
  command.option("--since", "REF", options.since,
                 "Only what the work tree changes against its merge base with REF");
  command.flag("--staged", options.staged, "Only what git's index changes against HEAD");
  command.exclusive("--since", "--staged");
}

void add_settings_options(Command& command, CommonOptions& options) {
  command.option("--config", "FILE", options.config,
                 "Use these settings instead of the checkout's");
  command.flag("--isolated", options.isolated, "Use no settings, and nothing of the user's Spack");
  command.option("--config-from", "REF", options.config_from,
                 "Use the settings that this git revision has");
  command.exclusive("--config", "--isolated");
  command.exclusive("--config-from", "--isolated");
  command.exclusive("--config-from", "--config");
}

void add_report_options(Command& command, CommonOptions& options) {
  options.command = command.usage().name;
  add_settings_options(command, options);
  command.option("--spack-version", "RANGE", options.spack_version,
                 "The Spack that recipes must work in, such as 0.23, 1.2 or 1.0:1.2 (default: "
                 "what the repositories suggest)");
  command.option("--select", "RULES", options.select,
                 "Run only these rules or topics, comma-separated; or all");
  command.option("--extend-select", "RULES", options.extend_select,
                 "Run these rules or topics too");
  command.option("--ignore", "RULES", options.ignore, "Do not run these rules or topics");
  command.choice("--fail-on", {"error", "warning"}, options.fail_on,
                 "The lowest severity that gives exit status 1 (default: warning)");
  std::vector<std::string> formats;
  for (const OutputFormat& format : output_formats()) formats.emplace_back(format.name);
  command.choice("--output-format", formats, options.output_format,
                 "How to print findings (default: full)");
  command.option("--report", "FORMAT=FILE", options.reports,
                 "Also write the findings to a file, in an output format; repeatable");
  command.check("--report", check_report_option);
  command.flag("--statistics", options.statistics,
               "Print a count for each rule instead of the findings");
}

void add_fix_options(Command& command, CommonOptions& options) {
  command.flag("--fix", options.fix, "Apply the fixes that keep a recipe's behaviour");
  command.flag("--unsafe-fixes", options.unsafe_fixes,
               "With --fix or --diff, also take the fixes that change it");
  command.flag("--diff", options.diff, "Show the fixes as a diff, and write nothing");
}

void add_baseline_options(Command& command, CommonOptions& options) {
  command.option("--baseline", "FILE", options.baseline,
                 "Leave out the findings that this file accepts");
  command.option("--write-baseline", "FILE", options.write_baseline,
                 "Write a file that accepts every present finding");
  for (const Usage::Option& option : command.usage().options) {
    for (const std::string& name : option.names) {
      if (is_one_of(name, {"--baseline", "--since", "--staged", "--repo-since", "--fix",
                           "--unsafe-fixes", "--diff"}))
        command.exclusive("--write-baseline", name);
    }
  }
}

}  // namespace spacklint
