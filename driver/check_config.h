#pragma once

#include "driver/checker.h"
#include "lint/config/discovery.h"

namespace spacklint {

/// The configuration at the plan's paths, in the checker's files.
config::FoundConfiguration find_configuration(Checker& checker);

/// Runs the selected rules on it. What they find is never cached, as it rests on many recipes.
CheckResult check_configuration(Checker& checker, const std::vector<config::Origin>& origins);

}  // namespace spacklint
