#include "lint/logic/cnf.h"

#include <algorithm>
#include <bit>
#include <cstdlib>

#include "lint/base/invariant.h"
#include "lint/base/strings.h"

namespace spacklint::logic {

std::vector<const Directive*> Cause::directives() const {
  if (variant.empty())
    return std::vector<const Directive*>(directive != nullptr ? 1 : 0, directive);
  const auto definitions = recipe->definitions_of(variant);
  return {definitions.begin(), definitions.end()};
}

bool Cnf::knows(std::span<const Literal> literals) const {
  return std::ranges::all_of(literals, [&](Literal literal) {
    return literal != 0 && std::abs(literal) <= variable_count_;
  });
}

int Cnf::add_cause(const Cause& cause) {
  // The solver has one switch for each layer, and a clause hangs on one switch.
  SPACKLINT_ASSERT(std::has_single_bit(unsigned{cause.layer}) && cause.layer < kEveryLayer);
  causes_.push_back(cause);
  return static_cast<int>(causes_.size()) - 1;
}

void Cnf::require(std::span<const Literal> conditions, std::span<const Literal> outcomes,
                  int cause) {
  SPACKLINT_SLOW_ASSERT(knows(conditions) && knows(outcomes));
  SPACKLINT_SLOW_ASSERT(cause >= kNoCause && cause < std::ssize(causes_));
  const std::size_t before = literals_.size();
  Literal* next = literals_.extend(conditions.size() + outcomes.size() + 1);
  for (const Literal condition : conditions) {
    if (condition == -kTrue) return literals_.truncate(before);
    if (condition != kTrue) *next++ = -condition;
  }
  for (const Literal outcome : outcomes) {
    if (outcome == kTrue) return literals_.truncate(before);
    if (outcome != -kTrue) *next++ = outcome;
  }
  *next++ = 0;
  literals_.truncate(next - literals_.begin());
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

Literal Cnf::gate(std::span<const Literal> inputs, int sign) {
  Conjunction literals;
  for (const Literal input : inputs) {
    if (sign * input == -kTrue) return -kTrue;
    if (sign * input != kTrue) literals.push_back(sign * input);
  }
  if (literals.size() < 2) return literals.empty() ? kTrue : literals[0];
  const Literal all = fresh();
  for (const Literal literal : literals) require({all}, {literal});
  require(literals, std::span(&all, 1));
  return all;
}

}  // namespace spacklint::logic
