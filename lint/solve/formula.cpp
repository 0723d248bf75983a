#include "lint/solve/formula.h"

#include "lint/base/invariant.h"
#include "lint/base/strings.h"

namespace spacklint::solve {

Literal Formula::choice(int scope, Rank rank, bool preferred) {
  const Literal literal = fresh();
  prefer(scope, rank, preferred ? literal : -literal);
  return literal;
}

void Formula::prefer(int scope, Rank rank, Literal literal) {
  search.add_choice(scope, static_cast<int>(rank), literal);
}

int Formula::add_cause(const Cause& cause) {
  causes_.push_back(cause);
  return static_cast<int>(causes_.size()) - 1;
}

void Formula::require(std::span<const Literal> conditions, std::span<const Literal> outcomes,
                      int cause) {
  SPACKLINT_SLOW_ASSERT(cause >= Search::kNoCause && cause < std::ssize(causes_));
  clause_.assign(outcomes.begin(), outcomes.end());
  for (const Literal condition : conditions) clause_.push_back(-condition);
  if (contains(clause_, kTrue)) return;
  std::erase(clause_, -kTrue);
  sort_unique(clause_);
  search.add_clause(clause_, cause);
}

void Formula::require_once(const Conjunction& conditions, const std::vector<Literal>& outcomes,
                           const std::optional<Cause>& cause) {
  // The key parts the conditions from the outcomes with a 0.
  SPACKLINT_SLOW_ASSERT(!contains(conditions, 0) && !contains(outcomes, 0));
  std::vector<Literal> key = conditions;
  key.push_back(0);
  append(key, outcomes);
  if (is_first(key)) require(conditions, outcomes, cause ? add_cause(*cause) : Search::kNoCause);
}

void Formula::at_most_one(Literal condition, std::span<const Literal> choices, int cause) {
  // `earlier` holds if some choice before this one does, which keeps the clauses linear in number.
  Literal earlier = -kTrue;
  for (const Literal& choice : choices) {
    require({condition, earlier, choice}, {}, cause);
    if (&choice != &choices.back()) earlier = any_of({earlier, choice});
  }
}

Literal Formula::gate(std::vector<Literal> inputs, int sign) {
  const Literal neutral = sign * kTrue;
  std::erase(inputs, neutral);
  if (contains(inputs, -neutral)) return -neutral;
  sort_unique(inputs);
  if (inputs.size() < 2) return inputs.empty() ? neutral : inputs[0];
  std::u32string key(inputs.begin(), inputs.end());
  key.push_back(static_cast<char32_t>(sign));
  Literal& output = gates_[std::move(key)];
  if (output != 0) return output;
  output = fresh();
  // A disjunction is a conjunction with its inputs and its output negated.
  const Literal all = sign * output;
  for (Literal& input : inputs) require({all}, {input *= sign});
  require(inputs, std::span(&all, 1));
  return output;
}

}  // namespace spacklint::solve
