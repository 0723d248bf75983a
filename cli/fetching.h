#pragma once

#include <chrono>
#include <string>
#include <vector>

#include "cli/options.h"
#include "driver/fetch_run.h"
#include "fetchcheck/releases/survey.h"
#include "fetchcheck/sources/journal.h"

/// What the commands `urls`, `checksum` and `source` have in common.
namespace spacklint {

/// The options of the commands that use the network. Durations and sizes are kept as the user typed
/// them, and are empty if they were not given.
struct FetchOptions : CommonOptions {
  fetch::NetworkOptions network;
  std::string timeout;
  std::string retry_wait;
  std::string max_time;
  std::string max_size;
  std::string max_age;

  fetch::OriginOptions origins;

  /// Parses the options for the network. Throws Error for a value that cannot be used.
  fetch::NetworkOptions network_options() const;
  /// Parses the options that say where to fetch from. Throws Error for a value that cannot be used.
  fetch::OriginOptions origin_options() const;
  /// Parses `--max-age`. Throws Error for a value that cannot be used.
  std::chrono::seconds age_limit() const;
  /// Opens the journal `name`, which keeps servers' answers between runs for at most `age`. Under
  /// `--no-cache`, the journal keeps nothing.
  fetch::Journal journal(std::string_view name, std::optional<std::chrono::seconds> age) const;
};

/// Runs a command that uses the network, and returns its exit status. `noun` names what the
/// progress line counts, such as "downloads".
int run_fetching(FetchOptions& options, const CommandRules& rules, std::string noun, Gather gather);

/// Adds the options for paths, reporting, --since and the network.
void add_fetch_options(Command& command, FetchOptions& options);
/// Adds the options that control requests to servers, such as --timeout and --retries.
void add_network_options(Command& command, FetchOptions& options);
/// Adds --prereleases, and the options that choose the package indexes to ask for releases.
void add_survey_options(Command& command, fetch::SurveyOptions& options);
/// Adds --max-age.
void add_age_option(Command& command, FetchOptions& options, const std::string& default_age);
/// Adds the options for mirrors, local archives, and the time and size limits of one download.
void add_download_options(Command& command, FetchOptions& options);

}  // namespace spacklint
