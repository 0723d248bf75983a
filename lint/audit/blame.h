#pragma once

#include <vector>

#include "lint/audit/fault.h"

namespace spacklint::audit {

/// The faults behind `failures`, but for those that a recipe states on purpose.
std::vector<Fault> find_faults(const solve::Catalog& catalog, const std::vector<Failure>& failures,
                               unsigned jobs);

}  // namespace spacklint::audit
