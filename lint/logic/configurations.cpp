#include "lint/logic/configurations.h"

#include <limits>

namespace spacklint {

void Configurations::expect(Specs specs) {
  for (const Spec* spec : specs) {
    if (!literals_.try_emplace(spec).second) continue;
    expected_.push_back(spec);
    solver_.reset();
  }
}

logic::Conjunction Configurations::goal_of(Specs specs) {
  expect(specs);
  if (!solver_) {
    logic::Atoms& atoms =
        encoding_.emplace(recipe_, index_, logic::Encoding::Effort::Thorough).atoms();
    for (const Spec* spec : expected_) literals_[spec] = atoms.satisfies(atoms.root(), *spec);
    encoding_->finish();
    // The caller decides how much to ask, and each question has a limit of its own.
    solver_.emplace(encoding_->cnf(), std::numeric_limits<std::size_t>::max());
  }
  logic::Conjunction goal;
  for (const Spec* spec : specs) goal.append(literals_[spec]);
  return goal;
}

bool Configurations::allows(Specs specs) {
  if (recipe_.problem) return true;
  const logic::Conjunction goal = goal_of(specs);
  return solver_->solve(goal, logic::kEveryLayer) != logic::Answer::Impossible;
}

std::vector<const Directive*> Configurations::clash_of(Specs specs) {
  if (recipe_.problem) return {};
  const logic::Conjunction goal = goal_of(specs);
  // The nearer the cause, the better it explains.
  auto core = solver_->explain(goal, logic::kDefinitions | logic::kLimits);
  if (!core) core = solver_->explain(goal, logic::kEveryLayer - logic::kDeclaredVersions);
  std::vector<const Directive*> clash;
  for (const int number : core.value_or(std::vector<int>())) {
    const auto directives = encoding_->cnf().causes()[number].directives();
    clash.insert(clash.end(), directives.begin(), directives.end());
  }
  return clash;
}

}  // namespace spacklint
