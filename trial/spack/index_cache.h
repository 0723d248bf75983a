#pragma once

#include <string>

#include "trial/spack/sandbox.h"

namespace spacklint::trial {

/// Removes Spack's indexes of `repository` from `cache` if they are stale in a way that Spack would
/// miss. Spack refreshes them only for a `package.py` that is newer than they are. It misses a
/// deleted package, an edited patch or base class, and a recipe replaced by an older file.
void drop_stale_indexes(const std::string& cache, const SpackRepository& repository);

}  // namespace spacklint::trial
