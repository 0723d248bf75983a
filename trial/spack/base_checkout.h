#pragma once

#include "trial/plan/planner.h"
#include "trial/spack/sandbox.h"

namespace spacklint::trial {

/// `repository` as it was at the base, where Spack can read it: below `folder`, with links to the
/// work tree for all that is unchanged. Nothing if the base has no such repository. Throws Error.
std::optional<SpackRepository> check_out_base(const SpackRepository& repository, const Base& base,
                                              const std::string& folder);

}  // namespace spacklint::trial
