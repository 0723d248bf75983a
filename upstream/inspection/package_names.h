#pragma once

#include <string>

#include "lint/repo/index.h"
#include "upstream/metadata/need.h"

/// From upstream's names to Spack's.
namespace spacklint::upstream {

/// The package or virtual that stands for the need; empty if the index has none.
std::string package_for(const Need& need, const Index& index);

/// Whether the package may be, or hold, what is needed. It errs towards yes.
bool may_meet(std::string_view package, const Need& need, const Index& index);

}  // namespace spacklint::upstream
