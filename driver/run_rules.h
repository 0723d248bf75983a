#pragma once

#include <bitset>
#include <string>
#include <vector>

#include "lint/repo/workspace.h"
#include "lint/report/finding.h"
#include "rules/selection.h"

namespace spacklint {

/// A set of rules, in which bit `i` stands for `check_rules()[i]`.
using RuleSet = std::bitset<256>;

/// The rules about recipes that the selection enables, before per-path ignores are applied.
RuleSet rules_on_recipes(const Selection& selection);
/// Returns `rules` without those that the selection switches off for `path`.
RuleSet rules_in(const std::string& path, RuleSet rules, const Selection& selection);
const RuleSet& default_rules();
/// The rules that can judge a class whose subclasses supply its versions, variants and
/// dependencies.
const RuleSet& rules_on_base_classes();
/// The set with just the rule of this name; empty if there is none.
RuleSet only_rule(std::string_view name);

/// What some rules found in one recipe.
struct Examination {
  /// The findings, except those that a comment suppresses.
  std::vector<Finding> findings;
  /// The rules that the recipe's suppression comments name.
  RuleSet named_in_comments;
};

/// Runs `rules` on the recipe. They look up other packages in `index`, and not in the target's own
/// index. `known` has the names of all rules.
Examination run_rules(const RecipeRef& target, const Index& index, const Recipe& recipe,
                      const RuleSet& rules, const Selection::Names& known);

}  // namespace spacklint
