#pragma once

#include <span>
#include <string>
#include <vector>

#include "lint/report/output.h"

/// The functions here summarise a large number of findings in a few lines.
namespace spacklint {

struct RuleTally {
  std::string_view rule;
  std::size_t count = 0;
  std::size_t fixable = 0;
};

/// Counts the findings of each rule, and puts the rule with the most findings first.
std::vector<RuleTally> tally_by_rule(std::span<const Finding> findings);
/// Renders one line for each rule, with its number of findings.
std::string render_tallies(const std::vector<RuleTally>& tallies);

/// Renders the default format. If there are many findings, it shows only a sample, the counts by
/// rule, and advice on what to do next.
std::string render_folded(const Report& report);

}  // namespace spacklint
