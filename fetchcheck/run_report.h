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
  /// The run has judged nothing unless some host answered.
  bool needs_a_host = false;
  /// The changes that were shown and not made.
  std::string diff;

  /// Adds a finding about `source`, at `place` if one is given. The reference lasts until the next.
  Finding& add(const RuleInfo& rule, const Source& source, std::string message, Place place = {});
};

/// The sources that a command does not judge, with the reasons.
class PassedOver {
 public:
  /// `reason` is a few words, such as "manual download".
  void add(const Source& source, std::string_view reason) {
    sources_[{source.recipe, reason}].push_back(&source);
  }

  /// Adds a `not-checked` note for each recipe and reason, and the counts under `heading`.
  void report(std::string_view heading, RunReport& report) const;

 private:
  std::map<std::pair<const Recipe*, std::string_view>, std::vector<const Source*>> sources_;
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
