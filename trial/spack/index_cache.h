#pragma once

#include <string>

#include "trial/spack/sandbox.h"

namespace spacklint::trial {

/// Spack refreshes its indexes of a repository only for a `package.py` that is newer than they are.
/// This removes those in `cache` if anything else has changed since the last call: a package
/// deleted, a patch edited, a base class edited, a recipe replaced by an older file.
void drop_stale_indexes(const std::string& cache, const SpackRepository& repository);

}  // namespace spacklint::trial
