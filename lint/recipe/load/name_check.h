#pragma once

#include <span>
#include <vector>

#include "lint/python/symbols.h"
#include "lint/recipe/module.h"

namespace spacklint {

/// Adds a fault for each global that a file reads before either the file or the target Spack has
/// set it. A global that a method reads may still be set by a dependency.
void check_names(const Module& module, std::span<const python::FreeName> free_names,
                 std::vector<LoadFault>& faults);

}  // namespace spacklint
