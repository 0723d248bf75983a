#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "lint/report/finding.h"

/// Telling new findings from known ones. All of them must have been finalized.
namespace spacklint {

struct BaselineEntry {
  std::string package;
  std::string rule;
  std::string fingerprint;

  bool operator<(const BaselineEntry& other) const { return fingerprint < other.fingerprint; }
};
using Baseline = std::vector<BaselineEntry>;

Baseline baseline_of(const std::vector<Finding>& findings);
/// JSON, sorted, with an entry on each line.
std::string render_baseline(const Baseline& baseline);
/// Throws Error, with the cause but not the file's name, if `text` is no baseline.
Baseline parse_baseline(std::string_view text);

/// Whether `text` begins as a baseline of this format does, even if a merge or an edit has broken
/// it further on.
bool begins_as_baseline(std::string_view text);

/// Removes the findings that the baseline accepts, and says which of its entries matched one.
std::vector<bool> subtract_baseline(std::vector<Finding>& findings, const Baseline& baseline);

/// Removes the findings that were there `before`, even if their code has since moved to another
/// line, file or package. One earlier finding accounts for one of today's at most. `renamed` are
/// the packages that only one of the two sides has: their names do not count.
void subtract_findings(std::vector<Finding>& findings, std::vector<Finding> before,
                       const std::set<std::string>& renamed = {});

}  // namespace spacklint
