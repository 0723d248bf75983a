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

/// Durations and sizes are as typed, or empty.
struct FetchOptions : CommonOptions {
  fetch::NetworkOptions network;
  std::string timeout;
  std::string retry_wait;
  std::string max_time;
  std::string max_size;
  std::string max_age;

  fetch::OriginOptions origins;

  /// These throw Error for a value that cannot be used.
  fetch::NetworkOptions network_options() const;
  fetch::OriginOptions origin_options() const;
  std::chrono::seconds age_limit() const;
  /// Under `--no-cache`, the journal keeps nothing.
  fetch::Journal journal(std::string_view name, std::optional<std::chrono::seconds> age) const;
};

/// Runs the command, and returns its exit status. `noun` is what its progress counts.
int run_fetching(FetchOptions& options, const CommandRules& rules, std::string noun, Gather gather);

/// Paths, reporting, --since, and how hosts are treated.
void add_fetch_options(Command& command, FetchOptions& options);
/// How hosts are treated.
void add_network_options(Command& command, FetchOptions& options);
/// The indexes to ask for releases, and --prereleases.
void add_survey_options(Command& command, fetch::SurveyOptions& options);
/// --max-age.
void add_age_option(Command& command, FetchOptions& options, const std::string& default_age);
/// Mirrors, local archives, and the caps on one download.
void add_download_options(Command& command, FetchOptions& options);

}  // namespace spacklint
