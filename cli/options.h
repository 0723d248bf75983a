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
  /// Each is `FORMAT=FILE`.
  std::vector<std::string> reports;
  bool statistics = false;
  /// Whether the default format folds a flood of findings.
  bool folds = false;
  /// The name of the command that these are the options of.
  std::string command;

  std::string baseline;
  std::string write_baseline;

  bool fix = false;
  bool unsafe_fixes = false;
  bool diff = false;
  /// Whether `--diff` leaves out the findings that have no fix. It must not hide a failed download.
  bool diff_hides_findings = false;

  /// `paths`, or the working directory.
  std::vector<std::string> paths_or_default() const;
  /// Where caches go; empty if none is to be used.
  std::string cache_directory() const;
  /// The store in that folder; none under `--no-cache`.
  StoreAccess open_store() const;
  Settings settings() const { return load_settings(*this, paths_or_default().front()); }
  /// If no `repos` were given, puts those of the settings there, and then those of the user's
  /// Spack, which it returns.
  std::vector<std::string> find_repos();
  bool wants_fixes() const { return fix || diff; }
};

/// --repo, --jobs, --cache-dir and --no-cache.
void add_repository_options(Command& command, CommonOptions& options);
/// PATH..., and the repository options.
void add_input_options(
    Command& command, CommonOptions& options,
    const std::string& paths_help = "Recipes, package folders or repositories (default: .)");
/// --scope.
void add_scope_option(Command& command, CommonOptions& options);
/// --since and --staged. `verb` begins their help, and what has changed ends it.
void add_change_options(Command& command, CommonOptions& options,
                        const std::string& verb = "Check only");
/// --config, --config-from and --isolated.
void add_settings_options(Command& command, CommonOptions& options);
/// --spack-version.
void add_target_option(Command& command, CommonOptions& options);
/// The settings options, --spack-version, the choice of rules, --fail-on, --output-format, --report
/// and
/// --statistics.
void add_report_options(Command& command, CommonOptions& options);
/// --fix, --unsafe-fixes and --diff.
void add_fix_options(Command& command, CommonOptions& options);
/// --baseline and --write-baseline. They are added last, as the second excludes other options.
void add_baseline_options(Command& command, CommonOptions& options);

}  // namespace spacklint
