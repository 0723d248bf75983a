#pragma once

#include "rules/rule.h"
#include "trial/campaign.h"

namespace spacklint {

/// One trial that did not pass. Exactly one rule reports it.
class TrialSubject : public Reporter {
 public:
  explicit TrialSubject(const trial::Failure& failed) : failure(failed) {}

  const trial::Failure& failure;

  /// Whether the package under trial failed in this way, and not one of its dependencies.
  bool failed_itself(trial::Outcome outcome) const {
    return failure.verdict.outcome == outcome && !failure.verdict.in_dependency();
  }
  /// Reports the failure at the recipe's line that most likely caused it. If `reason` is empty, the
  /// reason that Spack gave is used.
  Finding& report(const std::string& reason = "");
};

}  // namespace spacklint
