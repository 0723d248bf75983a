#pragma once

#include "installed/library_search.h"
#include "rules/rule.h"
#include "trial/plan/plan.h"
#include "trial/verdict/verdict.h"

namespace spacklint {

/// Runs the rules of `prefix` on what the builds of a run of trials install.
class BuildInspection {
 public:
  explicit BuildInspection(Rules rules) : rules_(std::move(rules)) {}

  /// Returns whether the installation has a warning or an error.
  bool inspect(const trial::Trial& trial, const trial::TrialVerdict& verdict, bool is_at_base);
  /// Those that no build of the package at the base had.
  std::vector<Finding> new_findings() const;

 private:
  Rules rules_;
  std::vector<Finding> findings_;
  std::set<std::string> known_at_base_;
};

}  // namespace spacklint
