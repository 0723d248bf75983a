#pragma once

#include "lint/report/finding.h"
#include "trial/plan/plan.h"
#include "trial/verdict/verdict.h"

namespace spacklint::trial {

/// The lines of the recipes that are responsible for a failed trial.
struct Blame {
  /// The responsible line. If none is known, the package's class, or else the repository's
  /// `repo.yaml`.
  Location location;
  std::vector<Related> related;
  /// The steps of a proof that have no line to show.
  std::string remarks;
  /// True if the recipes alone rule the spec out, whatever Spack's configuration is.
  bool proven = false;
  /// True if the file that could not be fetched is one that the user has to download by hand.
  bool manual_download = false;
};

Blame assign_blame(const Trial& trial, const TrialVerdict& verdict);

}  // namespace spacklint::trial
