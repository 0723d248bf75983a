#pragma once

#include <span>
#include <vector>

#include "lint/base/trace.h"
#include "lint/repo/workspace.h"
#include "rules/rule.h"
#include "rules/selection.h"

namespace spacklint {

/// The rules that are on in some path, sorted out once for all recipes.
struct SelectedRules {
  /// `given` must outlive it.
  explicit SelectedRules(const Selection& given);

  const Selection& selection;
  std::vector<const Rule*> on_recipes;
  std::vector<const Rule*> on_suppressions;
};

/// A recipe to run rules on, and what they found.
struct Examination {
  const RecipeRef* target = nullptr;
  const Recipe* recipe = nullptr;
  /// Where to note what they look at; null for the trace that is running.
  Trace* trace = nullptr;
  std::vector<Finding> findings{};
  /// What the recipe's folder holds, if that is at hand.
  const std::vector<DirectoryEntry>* listing = nullptr;
};

/// Runs each rule on all the recipes before the next. For a small recipe, bringing the code of all
/// rules into the processor's cache takes longer than running it.
void run_rules(std::span<Examination> examinations, const SelectedRules& rules);

std::vector<Finding> run_rules(const RecipeRef& target, const Recipe& recipe,
                               const SelectedRules& rules);

}  // namespace spacklint
