#pragma once

#include <string>
#include <vector>

#include "lint/recipe/recipe.h"

namespace spacklint::trial {

/// Something in a recipe that a trial should exercise.
struct Goal {
  /// The goal's name in the plan, such as "version 2.8.0".
  std::string label;
  /// The specs, without a package name, that a trial must all satisfy to meet the goal.
  std::vector<std::string> conditions;
  /// True if a part of the goal's condition could not be evaluated.
  bool unknown = false;
  /// If true, the goal gets a trial if one is possible, but is not reported as left out otherwise.
  bool optional = false;
};

/// The goal of meeting a directive's `when`.
Goal goal_of(std::string label, const When& when);

/// The goals for what is new or changed in `recipe` on one host: versions first, then variants,
/// then conditions. If `before` is null, everything counts as new. `changed_paths` must be sorted,
/// and shows which patch files were edited.
std::vector<Goal> changed_goals(const Recipe& recipe, const Recipe* before, HostSet host,
                                const std::vector<std::string>& changed_paths);

}  // namespace spacklint::trial
