#pragma once

#include <optional>
#include <span>

#include "lint/solve/catalog.h"
#include "trial/plan/goals.h"
#include "trial/plan/plan.h"

namespace spacklint::trial {

/// What the trials of one recipe are chosen for.
struct Ground {
  const Recipe& recipe;
  const Index& index;
  /// Its place in `kHosts`.
  std::size_t host;
  /// Null to ask only the recipe and its direct dependencies, and not the whole graph.
  const solve::Catalog* catalog;
};

/// The default spec, then few further specs that together meet every goal. None is a spec that the
/// recipes are known to forbid; a goal that needs such a one is left out. So is, with `when_full`
/// as the reason, a goal that fits none of `most_trials` specs.
Plan cover_goals(const Ground& ground, std::span<const Goal> goals, std::size_t most_trials,
                 const std::string& when_full);

/// One spec of the recipe that depends on `package`, as near to its defaults as can be.
std::optional<Trial> trial_of_dependent(const Ground& ground, std::string_view package);

}  // namespace spacklint::trial
