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

/// The order in which the choices of one node are made.
enum class Rank : std::uint8_t { Slot, Version, Variant, Other, Last };

/// A formula whose causes are Spack's, and whose variables may have a preferred value.
class Formula : public sat::Formula {
 public:
  using sat::Formula::Formula;

  /// A new variable of the scope, which is `preferred` unless something speaks against it.
  Literal choice(int scope, Rank rank, bool preferred) {
    const Literal literal = fresh();
    prefer(scope, rank, preferred ? literal : -literal);
    return literal;
  }
  void prefer(int scope, Rank rank, Literal literal) {
    if (scope != kNoScope) search.add_choice(scope, static_cast<int>(rank), literal);
  }
  /// The scope of variables whose values do not matter.
  static constexpr int kNoScope = -1;

  /// Returns its number. Its clauses count only while `active` holds.
  int add_cause(const Cause& cause, Literal active = kTrue) {
    causes_.push_back(cause);
    return sat::Formula::add_cause(active);
  }
  const Cause& cause(int number) const { return causes_[number]; }
  const std::vector<Cause>& causes() const { return causes_; }

  /// As `require`, unless that very clause was added in this way before.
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
