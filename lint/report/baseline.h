#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "lint/report/finding.h"

/// Telling new findings from known ones. All of them must have been finalized.
namespace spacklint {

/// A baseline file that accepts `findings`: JSON, sorted, with a finding on each line.
std::string render_baseline(const std::vector<Finding>& findings);

/// Removes the findings that a baseline file accepts. Throws Error, with the cause but not the
/// file's name, if `text` is not one.
void subtract_baseline(std::vector<Finding>& findings, std::string_view text);

/// The same for the baseline in a file, which the Error names.
void subtract_baseline_file(std::vector<Finding>& findings, const std::string& path);

/// Removes the findings that were there `before`, even if their code has since moved to another
/// line, file or package. One earlier finding accounts for one of today's at most. `renamed` are
/// the packages that only one of the two sides has: their names do not count.
void subtract_findings(std::vector<Finding>& findings, std::vector<Finding> before,
                       const std::set<std::string>& renamed = {});

}  // namespace spacklint
