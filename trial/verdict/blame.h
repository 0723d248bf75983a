#pragma once

#include "lint/report/finding.h"
#include "trial/plan/plan.h"
#include "trial/verdict/verdict.h"

namespace spacklint::trial {

/// The lines behind a failure.
struct Blame {
  /// The responsible line; else the package's class; else the repository's `repo.yaml`.
  Location location;
  std::vector<Related> related;
  /// The steps of a proof that have no line to show.
  std::string remarks;
  /// The recipes rule the spec out, whatever Spack's configuration is.
  bool proven = false;
  /// It is a download that the recipe leaves to the user.
  bool manual_download = false;
};

Blame assign_blame(const Trial& trial, const TrialVerdict& verdict);

}  // namespace spacklint::trial
