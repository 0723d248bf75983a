#include "lint/logic/configurations.h"

#include <limits>

namespace spacklint {

void Configurations::expect(Specs specs) {
  for (const Spec* spec : specs) {
    if (!literals_.try_emplace(spec).second) continue;
    expected_.push_back(spec);
    near_.reset();
  }
}

solve::Conjunction Configurations::goal_of(Specs specs) {
  expect(specs);
  if (!near_) {
    near_.emplace(recipe_, index_, solve::Neighbourhood::Depth::DirectInFull);
    for (const Spec* spec : expected_) literals_[spec] = near_->holds(near_->root(), *spec);
    near_->finish();
  }
  solve::Conjunction goal;
  for (const Spec* spec : specs) goal.append(literals_[spec]);
  return goal;
}

bool Configurations::allows(Specs specs) {
  if (recipe_.problem) return true;
  const solve::Conjunction goal = goal_of(specs);
  return near_->solve(goal, solve::kEveryLayer) != solve::Answer::Impossible;
}

std::vector<const Directive*> Configurations::clash_of(Specs specs) {
  if (recipe_.problem) return {};
  const solve::Conjunction goal = goal_of(specs);
  // Try the package's own constraints first, because they explain a clash better than those of its
  // dependencies.
  auto core = near_->explain(goal, solve::kDefinitions | solve::kOwnConstraints);
  if (!core) core = near_->explain(goal, solve::kEveryLayer - solve::kDeclaredVersions);
  std::vector<const Directive*> clash;
  for (const int number : core.value_or(std::vector<int>())) {
    const auto directives = directives_of(near_->formula.cause(number));
    clash.insert(clash.end(), directives.begin(), directives.end());
  }
  return clash;
}

}  // namespace spacklint
