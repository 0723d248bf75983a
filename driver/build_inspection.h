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

  /// Checks what one build has installed, and returns the worst severity found. This is the
  /// callback for `CampaignOptions::inspect`.
  std::optional<Severity> inspect(const trial::Trial& trial, const trial::TrialVerdict& verdict,
                                  const std::string& kept, bool is_at_base);
  /// The findings so far, except those that a build of the same package at the base revision had
  /// too.
  std::vector<Finding> new_findings() const;

 private:
  Rules rules_;
  std::vector<Finding> findings_;
  std::set<std::string> known_at_base_;
};

}  // namespace spacklint
