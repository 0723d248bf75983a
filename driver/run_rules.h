#pragma once

#include <bitset>
#include <string>
#include <vector>

#include "lint/repo/workspace.h"
#include "lint/report/finding.h"
#include "rules/selection.h"

namespace spacklint {

/// Some of the rules that judge one recipe, by their places in `check_rules()`.
using RuleSet = std::bitset<256>;

/// The rules on recipes that the selection has on, in some path or in all.
RuleSet rules_on_recipes(const Selection& selection);
/// Those of `rules` that are not off in `path`.
RuleSet rules_in(const std::string& path, RuleSet rules, const Selection& selection);
const RuleSet& default_rules();
/// The set with just the rule of this name; empty if there is none.
RuleSet only_rule(std::string_view name);

/// What some rules found in one recipe.
struct Examination {
  /// Without those that a comment suppresses.
  std::vector<Finding> findings;
  /// The rules that the recipe's comments name.
  RuleSet named_in_comments;
};

/// `index` takes the place of the target's, and `known` are the names of all rules.
Examination run_rules(const RecipeRef& target, const Index& index, const Recipe& recipe,
                      const RuleSet& rules, const Selection::Names& known);

}  // namespace spacklint
