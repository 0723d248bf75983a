#pragma once

#include <string>
#include <vector>

#include "lint/recipe/recipe.h"

namespace spacklint::trial {

/// Something in a recipe that a trial should exercise.
struct Goal {
  /// Such as "version 2.8.0".
  std::string label;
  /// Anonymous specs that must all hold for that.
  std::vector<std::string> conditions;
  /// A part of the condition could not be worked out.
  bool unknown = false;
  /// Worth a trial if one is possible, and no loss if not.
  bool optional = false;
};

/// The goal of meeting a directive's `when`.
Goal goal_of(std::string label, const When& when);

/// What is new or changed in `recipe` on one host: versions first, then variants, then conditions.
/// Everything is, if `before` is null. `changed_paths` are sorted, and tell of edited patch files.
std::vector<Goal> changed_goals(const Recipe& recipe, const Recipe* before, HostSet host,
                                const std::vector<std::string>& changed_paths);

}  // namespace spacklint::trial
