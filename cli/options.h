#pragma once

#include <string>
#include <vector>

#include "cli/command.h"
#include "driver/settings.h"
#include "lint/base/parallel.h"
#include "lint/store/store.h"

namespace spacklint {

/// The options that several commands share.
struct CommonOptions : SettingsRequest {
  std::vector<std::string> paths;
  unsigned jobs = available_cores();
  std::string cache_dir;
  bool no_cache = false;

  std::string since;
  bool staged = false;

  std::string output_format = "full";
  /// The values of `--report`, each of the form `FORMAT=FILE`.
  std::vector<std::string> reports;
  bool statistics = false;
  /// Whether the default output format shows only a sample and counts when there are many findings.
  bool folds = false;
  /// The name of the command that is being run.
  std::string command;

  std::string baseline;
  std::string write_baseline;

  bool fix = false;
  bool unsafe_fixes = false;
  bool diff = false;
  /// Whether `--diff` leaves out the findings that have no fix. Commands that download leave this
  /// off, so that a failed download is still shown.
  bool diff_hides_findings = false;

  /// Returns `paths`, or the working directory if no path was given.
  std::vector<std::string> paths_or_default() const;
  /// Where caches go; empty if none is to be used.
  std::string cache_directory() const;
  /// Opens the store in the cache directory. Under `--no-cache`, the result has no store.
  StoreAccess open_store() const;
  Settings settings() const { return load_settings(*this, paths_or_default().front()); }
  /// If `--repo` was not given, fills `repos` with the repositories of the settings, and then with
  /// those of the user's Spack. Returns the ones that came from the user's Spack.
  std::vector<std::string> find_repos();
  bool wants_fixes() const { return fix || diff; }
};

/// Adds --repo, --jobs, --cache-dir and --no-cache.
void add_repository_options(Command& command, CommonOptions& options);
/// Adds the positional PATH arguments, and the repository options.
void add_input_options(
    Command& command, CommonOptions& options,
    const std::string& paths_help = "Recipes, package folders or repositories (default: .)");
/// Adds --scope.
void add_scope_option(Command& command, CommonOptions& options);
/// Adds --since and --staged. The help of each begins with `verb`.
void add_change_options(Command& command, CommonOptions& options,
                        const std::string& verb = "Check only");
/// Adds --config, --config-from and --isolated.
void add_settings_options(Command& command, CommonOptions& options);
/// Adds --spack-version.
void add_target_option(Command& command, CommonOptions& options);
/// Adds the settings options, --spack-version, the options that choose rules, --fail-on,
/// --output-format, --report and --statistics.
void add_report_options(Command& command, CommonOptions& options);
/// Adds --fix, --unsafe-fixes and --diff.
void add_fix_options(Command& command, CommonOptions& options);
/// Adds --baseline and --write-baseline. Call this last, because --write-baseline is made to
/// exclude some of the options that the command has by then.
void add_baseline_options(Command& command, CommonOptions& options);

}  // namespace spacklint
