#pragma once

#include <optional>
#include <span>

#include "trial/plan/goals.h"
#include "trial/plan/plan.h"

namespace spacklint::trial {

/// The default spec, then few further specs that together meet every goal. None is a spec that the
/// recipes are known to forbid on `kHosts[host]`; a goal that needs such a one is left out.
Plan cover_goals(const Recipe& recipe, const Index& index, std::size_t host,
                 std::span<const Goal> goals);

/// One spec of `dependent` that depends on `package`, as near to its defaults as can be.
std::optional<Trial> trial_of_dependent(const Recipe& dependent, const Index& index,
                                        std::size_t host, std::string_view package);

}  // namespace spacklint::trial
