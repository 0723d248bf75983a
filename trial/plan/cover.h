#pragma once

#include <optional>
#include <span>

#include "lint/solve/catalog.h"
#include "trial/plan/goals.h"
#include "trial/plan/plan.h"

namespace spacklint::trial {

/// The recipe to choose trials for, with the packages and the host that they are planned against.
struct Ground {
  const Recipe& recipe;
  const Index& index;
  /// The position in `kHosts` of the host to plan for.
  std::size_t host;
  /// The packages for solving the whole graph. If it is null, only the recipe and its direct
  /// dependencies are considered.
  const solve::Catalog* catalog;
};

/// Plans the default spec, and then a few further specs that together meet every goal. A goal is
/// left out if it needs a spec that the recipes are known to forbid. A goal that fits none of
/// `most_trials` specs is left out too, with `when_full` as the reason.
Plan cover_goals(const Ground& ground, std::span<const Goal> goals, std::size_t most_trials,
                 const std::string& when_full);

/// A trial of the recipe in `ground` in which it depends on `package`, as near to its defaults as
/// possible.
std::optional<Trial> trial_of_dependent(const Ground& ground, std::string_view package);

}  // namespace spacklint::trial
