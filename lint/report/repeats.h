#pragma once

#include <functional>
#include <vector>

#include "lint/report/finding.h"

namespace spacklint {

/// Where three findings or more of one rule and severity have the same `cause`, keeps the first and
/// gives it the others as related places. Returns those others. Findings with fixes are folded
/// only within one file, and one that fails `may_fold` stays by itself. `findings` must be
/// finalised.
std::vector<Finding> fold_repeats(std::vector<Finding>& findings,
                                  const std::function<bool(const Finding&)>& may_fold);

}  // namespace spacklint
