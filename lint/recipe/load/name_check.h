#pragma once

#include <span>
#include <vector>

#include "lint/python/symbols.h"
#include "lint/recipe/module.h"

namespace spacklint {

/// Adds the globals that a file reads, and that neither it nor the target Spack has set by then.
/// For one that a method reads, a dependency may yet do so.
void check_names(const Module& module, std::span<const python::FreeName> free_names,
                 std::vector<LoadFault>& faults);

}  // namespace spacklint
