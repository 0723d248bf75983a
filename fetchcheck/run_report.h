#pragma once

#include <map>
#include <string>
#include <vector>

#include "fetchcheck/sources/source.h"
#include "lint/report/rule_info.h"

namespace spacklint::fetch {

constexpr std::string_view kOtherVersionControl = "Mercurial, Subversion or CVS";
constexpr std::string_view kPrivateHelp = "if you trust these recipes, pass --allow-private";

/// What a command found.
struct RunReport {
  std::vector<Finding> findings;
  /// Lines for standard error.
  std::vector<std::string> summary;
  /// Not empty if the network was down. What was confirmed by then counts all the same.
  std::string failure;

  /// Adds a finding about `source`, at `place` if one is given. The reference lasts until the next.
  Finding& add(const RuleInfo& rule, const Source& source, std::string message, Place place = {});
};

/// Counts by reason.
class Tally {
 public:
  void add(std::string_view reason) { ++counts_[std::string(reason)]; }
  std::size_t total() const;
  /// Adds the total and `heading`, then a line for each reason, unless nothing was counted.
  void summarize(std::string_view heading, RunReport& report) const;

 private:
  std::map<std::string, std::size_t> counts_;
};

}  // namespace spacklint::fetch
