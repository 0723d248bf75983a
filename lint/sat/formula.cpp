#include "lint/sat/formula.h"

#include "lint/base/invariant.h"
#include "lint/base/strings.h"

namespace spacklint::sat {
namespace {

/// Sorts the literals, and removes duplicates and the literal `neutral`.
void normalise(Literals& literals, Literal neutral) {
  std::sort(literals.begin(), literals.end());
  literals.truncate(
      std::remove(literals.begin(), std::unique(literals.begin(), literals.end()), neutral) -
      literals.begin());
}

}  // namespace

int Formula::add_cause(Literal active) {
  switches_.push_back(active);
  return static_cast<int>(switches_.size()) - 1;
}

void Formula::require(std::span<const Literal> conditions, std::span<const Literal> outcomes,
                      int cause) {
  SPACKLINT_SLOW_ASSERT(cause >= kNoCause && cause < std::ssize(switches_));
  Literals clause(outcomes);
  for (const Literal condition : conditions) clause.push_back(-condition);
  if (contains(clause, kTrue)) return;
  if (cause != kNoCause) clause.push_back(-switches_[cause]);
  normalise(clause, -kTrue);
  search.add_clause(clause, cause);
}

void Formula::at_most_one(Literal condition, std::span<const Literal> choices, int cause) {
  // `earlier` holds if some choice before this one does, which keeps the clauses linear in number.
  Literal earlier = -kTrue;
  for (const Literal& choice : choices) {
    require({condition, earlier, choice}, {}, cause);
    if (&choice != &choices.back()) earlier = any_of({earlier, choice});
  }
}

Literal& Formula::kept_for(const Literals& key) {
  std::string_view bytes(reinterpret_cast<const char*>(key.data()), key.size() * sizeof(Literal));
  if (kept_.find(bytes) == nullptr) {
    auto* copy = static_cast<char*>(keys_.allocate(bytes.size(), 1));
    bytes = {copy, bytes.copy(copy, bytes.size())};
  }
  return kept_[bytes];
}

bool Formula::is_first(Literals literals) {
  literals.push_back(0);
  return std::exchange(kept_for(literals), kTrue) == 0;
}

Literal Formula::gate(Literals inputs, int sign) {
  const Literal neutral = sign * kTrue;
  if (contains(inputs, -neutral)) return -neutral;
  normalise(inputs, neutral);
  if (inputs.size() < 2) return inputs.empty() ? neutral : inputs[0];
  inputs.push_back(sign);
  Literal& output = kept_for(inputs);
  if (output != 0) return output;
  output = fresh();
  inputs.pop_back();
  // A disjunction is a conjunction with its inputs and its output negated.
  const Literal all = sign * output;
  for (Literal& input : inputs) require({all}, {input *= sign});
  require(inputs, std::span(&all, 1));
  return output;
}

}  // namespace spacklint::sat
