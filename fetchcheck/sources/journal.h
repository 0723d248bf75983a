#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>

#include "lint/base/descriptor.h"

namespace spacklint::fetch {

/// Results kept between runs. Each is appended to the file as soon as it is known, so a run that
/// is killed loses none. Several runs may share a file, and a damaged line is passed over.
class Journal {
 public:
  using Time = std::chrono::system_clock::time_point;

  /// Makes a journal that records nothing and finds nothing.
  Journal() = default;
  /// Opens the journal `name` below `cache_directory`. Entries older than `max_age` are not found.
  /// Throws Error if the file cannot be written.
  Journal(const std::string& cache_directory, std::string_view name,
          std::optional<std::chrono::seconds> max_age, Time now = std::chrono::system_clock::now());

  /// What an earlier run recorded for `key`, or null.
  const std::string* find(std::string_view key) const;
  /// Records `value` under `key` for later runs. `value` must be one line of text, and not empty.
  void record(std::string_view key, std::string_view value,
              Time now = std::chrono::system_clock::now());
  /// Deletes what any earlier run recorded for `key`, however old it is.
  void forget(std::string_view key);

 private:
  void append(const std::string& hashed_key, std::string_view value, Time now);

  /// The values that are recent enough to use, by the sha256 of their key. Keys are hashed because
  /// they may hold a password.
  std::unordered_map<std::string, std::string> entries_;
  /// The hashed keys of all entries in the file, including those that are too old to use.
  std::unordered_set<std::string> recorded_;
  Descriptor file_;
};

}  // namespace spacklint::fetch
