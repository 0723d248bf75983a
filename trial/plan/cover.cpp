#include "trial/plan/cover.h"

#include <fmt/format.h>

#include "lint/base/strings.h"
#include "trial/plan/spec_chooser.h"

namespace spacklint::trial {
namespace {

/// One planned trial, with the combined conditions of the goals that it meets.
struct Group {
  Demand demand;
  Trial trial;
  /// True for the trial of the default spec, which only takes goals that the defaults already meet.
  bool is_default = false;
};

}  // namespace

Plan cover_goals(const Ground& ground, std::span<const Goal> goals, std::size_t most_trials,
                 const std::string& when_full) {
  const Recipe& recipe = ground.recipe;
  const auto trial_of = [&](std::string spec, std::string label) {
    return Trial{std::move(spec), recipe.name, &ground.index, {std::move(label)}};
  };
  // Still try a recipe that spacklint cannot read, since Spack's own error message is worth having.
  if (recipe.problem) return {{trial_of(recipe.name, "default")}};

  Plan plan;
  SpecChooser chooser(recipe, ground.index, ground.host, ground.catalog);
  for (const Goal& goal : goals) chooser.expect(goal);
  std::vector<Group> groups;
  if (std::optional<std::string> spec = chooser.spec_for({})) {
    groups.push_back({{}, trial_of(std::move(*spec), "default"), true});
  } else {
    plan.left_out.push_back({recipe.name, "default", chooser.why_forbidden({})});
    if ((spec = chooser.nearby_spec_for({})))
      plan.doomed.push_back(trial_of(std::move(*spec), "default"));
  }
  for (const Goal& goal : goals) {
    Demand demand;
    if (const std::optional<std::string> why_not = chooser.read(goal, demand)) {
      if (!goal.optional) plan.left_out.push_back({recipe.name, goal.label, *why_not});
      continue;
    }
    // Once the plan is full, no spec is searched for the goal alone. It can only join an existing
    // trial.
    const bool is_full = groups.size() >= most_trials;
    const std::optional<std::string> alone = is_full ? std::nullopt : chooser.spec_for(demand);
    if (!is_full && !alone) {
      if (!goal.optional)
        plan.left_out.push_back({recipe.name, goal.label, chooser.why_forbidden(demand)});
      continue;
    }
    const auto join = [&](Group& group) {
      if (group.is_default && !chooser.is_default(demand)) return false;
      std::optional<Demand> both = group.demand.joined_with(demand, recipe);
      std::optional<std::string> spec = both ? chooser.spec_for(*both) : std::nullopt;
      if (!both || !spec) return false;
      group.demand = std::move(*both);
      group.trial.spec = std::move(*spec);
      if (!contains(group.trial.covers, goal.label)) group.trial.covers.push_back(goal.label);
      return true;
    };
    if (std::ranges::any_of(groups, join)) continue;
    if (alone) {
      groups.push_back({demand, trial_of(*alone, goal.label)});
    } else {
      plan.left_out.push_back({recipe.name, goal.label, when_full});
    }
  }
  for (Group& group : groups) plan.trials.push_back(std::move(group.trial));
  return plan;
}

std::optional<Trial> trial_of_dependent(const Ground& ground, std::string_view package) {
  const auto& [dependent, index, host, catalog] = ground;
  SpecChooser chooser(dependent, index, host, catalog);
  std::optional<Trial> best;
  for (const DependencyDirective* dependency : dependent.dependencies) {
    const bool is_used = dependency->types != kTest && (dependency->hosts >> host & 1) != 0;
    if (dependency->name() != package || !is_used) continue;
    Demand demand;
    if (chooser.read(goal_of("", dependency->when), demand)) continue;
    const bool is_default = chooser.is_default(demand);
    if (best && !is_default) continue;
    if (std::optional<std::string> spec = chooser.spec_for(demand)) {
      best = {std::move(*spec), dependent.name, &index, {fmt::format("dependent of {}", package)}};
      if (is_default) break;
    }
  }
  return best;
}

}  // namespace spacklint::trial
