#pragma once

#include <chrono>
#include <string>
#include <vector>

#include "cli/options.h"
#include "fetchcheck/checksum/origins.h"
#include "fetchcheck/net/transfer.h"

namespace spacklint {

/// The options of `urls`, `checksum` and `source`. Durations and sizes are as typed, or empty.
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
};

/// Paths, reporting, --since, and how hosts are treated.
void add_fetch_options(Command& command, FetchOptions& options);
/// --max-age.
void add_age_option(Command& command, FetchOptions& options, const std::string& default_age);
/// Mirrors, local archives, and the caps on one download.
void add_download_options(Command& command, FetchOptions& options);

}  // namespace spacklint
