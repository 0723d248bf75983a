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
                 "Look packages up in this repository too, such as Spack's builtin one. Give the "
                 "folder that has its repo.yaml, or a clone of spack-packages; repeatable "
                 "(default: the settings' repos, then those of your Spack)");
  command.option("-j,--jobs", "N", options.jobs,
                 "Run this many jobs at once (default: one for each core)", 1);
  command.option("--cache-dir", "DIR", options.cache_dir,
                 "Keep the cache in this folder (default: $XDG_CACHE_HOME/spacklint)");
  command.flag("--no-cache", options.no_cache, "Neither read nor write the cache");
}

void add_input_options(Command& command, CommonOptions& options, const std::string& paths_help) {
  command.positionals("PATH", options.paths, paths_help);
  add_repository_options(command, options);
}

void add_scope_option(Command& command, CommonOptions& options) {
  command.option("--scope", "DIR", options.scopes,
                 "Read Spack configuration from this folder too, as `spack -C` does; repeatable");
}

void add_change_options(Command& command, CommonOptions& options, const std::string& verb) {
  command.option("--since", "REF", options.since,
                 verb +
                     " what has changed since your branch left the git revision REF, including "
                     "edits that are not committed");
  command.flag("--staged", options.staged,
               verb + " the changes that are staged for the next commit");
  command.exclusive("--since", "--staged");
}

void add_settings_options(Command& command, CommonOptions& options) {
  command.option(
      "--config", "FILE", options.config,
      "Read spacklint's own settings from this file, in place of the nearest spacklint.toml");
  command.flag(
      "--isolated", options.isolated,
      "Read no settings file, and do not look for your Spack's repositories or configuration");
  command.option(
      "--config-from", "REF", options.config_from,
      "Read the settings from this git revision, so that a change cannot weaken its own check");
  command.exclusive("--config", "--isolated");
  command.exclusive("--config-from", "--isolated");
  command.exclusive("--config-from", "--config");
}

void add_target_option(Command& command, CommonOptions& options) {
  command.option("--spack-version", "RANGE", options.spack_version,
                 "Judge the recipes for these releases of Spack, such as 0.23, 1.2 or 1.0:1.2 "
                 "(default: those that the repositories suggest)");
}

void add_report_options(Command& command, CommonOptions& options) {
  options.command = command.usage().name;
  add_settings_options(command, options);
  add_target_option(command, options);
  command.option("--select", "RULES", options.select,
                 "Run only these rules or topics (groups of rules), separated by commas, or `all`. "
                 "`spacklint rule` lists them");
  command.option("--extend-select", "RULES", options.extend_select,
                 "Run these rules or topics too");
  command.option("--ignore", "RULES", options.ignore, "Do not run these rules or topics");
  command.choice("--fail-on", {"error", "warning"}, options.fail_on,
                 "Exit with status 1 if a finding is at least this severe (default: warning)");
  std::vector<std::string> formats;
  for (const OutputFormat& format : output_formats()) formats.emplace_back(format.name);
  command.choice("--output-format", formats, options.output_format,
                 "Print the findings in this format (default: full)");
  command.option("--report", "FORMAT=FILE", options.reports,
                 "Also write the findings to a file, as in sarif=out.sarif; repeatable");
  command.check("--report", check_report_option);
  command.flag("--statistics", options.statistics,
               "Print a count for each rule instead of the findings");
}

void add_fix_options(Command& command, CommonOptions& options) {
  command.flag("--fix", options.fix, "Apply the fixes that keep a recipe's behaviour");
  command.flag("--unsafe-fixes", options.unsafe_fixes,
               "With --fix or --diff, also take the fixes that change a recipe's behaviour");
  command.flag("--diff", options.diff,
               "Print the fixes as a diff in place of the full findings, and write nothing");
}

void add_baseline_options(Command& command, CommonOptions& options) {
  command.option("--baseline", "FILE", options.baseline,
                 "Hide the findings that this file, made by --write-baseline, accepts");
  command.option(
      "--write-baseline", "FILE", options.write_baseline,
      "Write the present findings to this file, so that --baseline hides them from now on");
  for (const Usage::Option& option : command.usage().options) {
    for (const std::string& name : option.names) {
      if (is_one_of(name, {"--baseline", "--since", "--staged", "--repo-since", "--fix",
                           "--unsafe-fixes", "--diff"}))
        command.exclusive("--write-baseline", name);
    }
  }
}

}  // namespace spacklint
