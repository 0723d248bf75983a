#pragma once

#include <string>
#include <vector>

#include "driver/checker.h"
#include "lint/report/baseline.h"

/// Baseline files, and how much of one a run can speak for.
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

/// The entries of the baseline at `path` that the run would have matched, were they still true.
std::vector<bool> entries_judged(const Baseline& baseline, const std::string& path,
                                 const CheckPlan& plan, const CheckResult& result);

/// Makes the file accept the result's findings, and keeps the entries that the run did not judge.
/// Returns how many those are. Throws Error.
std::size_t write_baseline(const std::string& path, const CheckPlan& plan,
                           const CheckResult& result);

}  // namespace spacklint
