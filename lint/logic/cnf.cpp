#include "lint/logic/cnf.h"

#include "lint/base/strings.h"

namespace spacklint::logic {

std::vector<const Directive*> Cause::directives() const {
  if (variant.empty())
    return std::vector<const Directive*>(directive != nullptr ? 1 : 0, directive);
  const auto definitions = recipe->definitions_of(variant);
  return {definitions.begin(), definitions.end()};
}

int Cnf::add_cause(const Cause& cause) {
  causes_.push_back(cause);
  return static_cast<int>(causes_.size()) - 1;
}

void Cnf::require(std::span<const Literal> conditions, std::span<const Literal> outcomes,
                  int cause) {
  if (contains(conditions, -kTrue) || contains(outcomes, kTrue)) return;
  for (const Literal condition : conditions) {
    if (condition != kTrue) literals_.push_back(-condition);
  }
  for (const Literal outcome : outcomes) {
    if (outcome != -kTrue) literals_.push_back(outcome);
  }
  literals_.push_back(0);
  clause_causes_.push_back(cause);
}

void Cnf::at_most_one(Literal condition, std::span<const Literal> choices, int cause) {
  if (choices.empty()) return;
  // `earlier` holds if some choice before this one does, which keeps the clauses linear in number.
  Literal earlier = choices[0];
  for (std::size_t i = 1; i < choices.size(); ++i) {
    require({condition, earlier, choices[i]}, {}, cause);
    if (i + 1 == choices.size()) break;
    const Literal so_far = fresh();
    require({earlier}, {so_far});
    require({choices[i]}, {so_far});
    earlier = so_far;
  }
}

Literal Cnf::all_of(Conjunction literals) {
  std::erase(literals, kTrue);
  if (contains(literals, -kTrue)) return -kTrue;
  if (literals.size() < 2) return literals.empty() ? kTrue : literals[0];
  const Literal all = fresh();
  for (const Literal literal : literals) require({all}, {literal});
  require(literals, std::span(&all, 1));
  return all;
}

Literal Cnf::any_of(std::vector<Literal> literals) {
  for (Literal& literal : literals) literal = -literal;
  return -all_of(std::move(literals));
}

}  // namespace spacklint::logic
