#pragma once

#include "trial/plan/planner.h"
#include "trial/spack/sandbox.h"

namespace spacklint::trial {

/// Recreates `repository` below `folder` as it was in the base revision, so that Spack can read it.
/// Unchanged files are links to the work tree. Returns nothing if the base has no such repository.
/// Throws Error.
std::optional<SpackRepository> check_out_base(const SpackRepository& repository, const Base& base,
                                              const std::string& folder);

}  // namespace spacklint::trial
