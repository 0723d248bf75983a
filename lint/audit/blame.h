#pragma once

#include <vector>

#include "lint/audit/fault.h"

namespace spacklint::audit {

/// Traces `failures` to their root causes, and returns a fault for each. Failures that a recipe
/// causes on purpose are left out.
std::vector<Fault> find_faults(const solve::Catalog& catalog, const std::vector<Failure>& failures,
                               unsigned jobs);

}  // namespace spacklint::audit
