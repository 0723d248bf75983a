#pragma once

#include <functional>
#include <string>

#include "lint/report/baseline.h"

/// Reading and writing baseline files.
namespace spacklint {

/// Where a baseline is read from.
struct BaselineSource {
  /// Empty for none.
  std::string path;
  /// The git revision that has it; empty for the disk.
  std::string revision{};
};

/// Throws Error, which names the file.
Baseline read_baseline(const BaselineSource& source);

using EntryTest = std::function<bool(const BaselineEntry&)>;

/// Makes the file hold the entries that were `found`, and those of its own that were not judged.
/// Returns how many those are. Only a run that `covers_all` replaces a damaged file. Throws Error.
std::size_t renew_baseline(const std::string& path, const Baseline& found,
                           const EntryTest& is_judged, bool covers_all);

}  // namespace spacklint
