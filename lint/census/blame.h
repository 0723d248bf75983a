#pragma once

#include <vector>

#include "lint/census/fault.h"

namespace spacklint::census {

/// The faults behind `failures`, but for those that a recipe states on purpose.
std::vector<Fault> find_faults(const solve::Catalog& catalog, const std::vector<Failure>& failures,
                               unsigned jobs);

}  // namespace spacklint::census
