#pragma once

#include <span>
#include <string>
#include <vector>

#include "lint/report/output.h"

/// Many findings in few lines.
namespace spacklint {

struct RuleTally {
  std::string_view rule;
  std::size_t count = 0;
  std::size_t fixable = 0;
};

/// The commonest rule first.
std::vector<RuleTally> tally_by_rule(std::span<const Finding> findings);
/// A line for each.
std::string render_tallies(const std::vector<RuleTally>& tallies);

/// The default format, but of a flood only some findings, the counts, and the ways on.
std::string render_folded(const Report& report);

}  // namespace spacklint
