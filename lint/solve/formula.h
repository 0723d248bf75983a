#pragma once

#include <array>
#include <optional>
#include <vector>

#include "lint/sat/formula.h"
#include "lint/solve/cause.h"

namespace spacklint::solve {

using sat::Answer;
using sat::Conjunction;
using sat::kTrue;
using sat::Literal;
using sat::Literals;
using sat::Search;

/// The order in which the search decides the variables of one node.
enum class Rank : std::uint8_t { Slot, Version, Variant, Other, Last };

/// A SAT formula whose clauses are labelled with `Cause`s, and whose variables may have a preferred
/// value.
class Formula : public sat::Formula {
 public:
  using sat::Formula::Formula;

  /// Returns a new variable in the search scope `scope`. The search tries the value `preferred`
  /// first.
  Literal choice(int scope, Rank rank, bool preferred) {
    const Literal literal = fresh();
    prefer(scope, rank, preferred ? literal : -literal);
    return literal;
  }
  void prefer(int scope, Rank rank, Literal literal) {
    if (scope != kNoScope) search.add_choice(scope, static_cast<int>(rank), literal);
  }
  /// A stand-in scope for variables that need no preferred value, and that no scope decides.
  static constexpr int kNoScope = -1;

  /// Registers a cause and returns its number. The cause's clauses apply only while `active` is
  /// true.
  int add_cause(const Cause& cause, Literal active = kTrue) {
    causes_.push_back(cause);
    return sat::Formula::add_cause(active);
  }
  const Cause& cause(int number) const { return causes_[number]; }
  const std::vector<Cause>& causes() const { return causes_; }

  /// Adds a clause as `require` does, unless `require_once` has added the same clause before.
  void require_once(const Conjunction& conditions, const Literals& outcomes,
                    const std::optional<Cause>& cause = std::nullopt) {
    Literals key = conditions;
    key.push_back(0);
    key.append(outcomes);
    if (is_first(std::move(key)))
      require(conditions, outcomes, cause ? add_cause(*cause) : sat::kNoCause);
  }

 private:
  std::vector<Cause> causes_;
};

}  // namespace spacklint::solve
