#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "lint/report/finding.h"

/// The functions here tell new findings from known ones. The findings must have been through
/// `finalize`, which gives them their fingerprints.
namespace spacklint {

struct BaselineEntry {
  std::string package;
  std::string rule;
  std::string fingerprint;

  bool operator<(const BaselineEntry& other) const { return fingerprint < other.fingerprint; }
};
using Baseline = std::vector<BaselineEntry>;

Baseline baseline_of(const std::vector<Finding>& findings);
/// The baseline as sorted JSON, with an entry on each line.
std::string render_baseline(const Baseline& baseline);
/// Throws Error, with the cause but not the file's name, if `text` is no baseline.
Baseline parse_baseline(std::string_view text);

/// Whether `text` begins as a baseline of this format does, even if a merge or an edit has broken
/// it further on.
bool begins_as_baseline(std::string_view text);

/// Removes the findings that the baseline accepts, and says which of its entries matched one.
std::vector<bool> subtract_baseline(std::vector<Finding>& findings, const Baseline& baseline);

/// Removes the findings that are also in `before`, even if their code has since moved to another
/// line, file or package. Each earlier finding cancels at most one present finding. `renamed` has
/// the packages that exist on only one side, whose names are ignored when findings are matched.
void subtract_findings(std::vector<Finding>& findings, std::vector<Finding> before,
                       const std::set<std::string>& renamed = {});

}  // namespace spacklint
