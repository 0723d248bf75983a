#pragma once

#include <functional>
#include <string>

#include "lint/report/baseline.h"

/// Reading and writing baseline files.
namespace spacklint {

/// Where a baseline is read from.
struct BaselineSource {
  /// The path of the baseline file. Empty if no baseline is used.
  std::string path;
  /// The git revision from which the file is read. Empty to read it from the disk.
  std::string revision{};
};

/// Reads and parses a baseline. Throws an Error that names the file if it cannot be used.
Baseline read_baseline(const BaselineSource& source);

using EntryTest = std::function<bool(const BaselineEntry&)>;

/// Rewrites the baseline at `path` with the `found` entries, plus the old entries that this run did
/// not judge. Returns how many old entries were kept. A damaged file is replaced only if the run
/// `covers_all`. Throws Error.
std::size_t renew_baseline(const std::string& path, const Baseline& found,
                           const EntryTest& is_judged, bool covers_all);

}  // namespace spacklint
