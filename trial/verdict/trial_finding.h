#pragma once

#include <chrono>
#include <optional>

#include "trial/verdict/blame.h"

namespace spacklint::trial {

/// How a trial was run.
struct Circumstances {
  std::string spack_version;
  std::string log;
  /// A shell command that runs this trial alone.
  std::string repeat;
  std::chrono::seconds limit{0};
  /// What came of the same spec at the base revision, if it was tried there.
  std::optional<TrialVerdict> at_base;
};

/// What went wrong, to follow the spec: "cannot be fetched".
std::string what_happened(const TrialVerdict& verdict);

/// The finding for a trial that did not pass.
Finding finding_of(const Trial& trial, const TrialVerdict& verdict, Blame blame,
                   const Circumstances& circumstances);

}  // namespace spacklint::trial
