#pragma once

#include <functional>
#include <unordered_map>

#include "lint/methods/method_uses.h"
#include "lint/solve/formula.h"

namespace spacklint {

/// A lower and an upper bound on a condition that may be only partly understood: `must` implies the
/// condition, and the condition implies `may`. They are the same literal if it is fully understood.
struct Bounds {
  solve::Literal must = -solve::kTrue;
  solve::Literal may = solve::kTrue;

  static Bounds exactly(solve::Literal literal) { return {literal, literal}; }
};

/// Turns the `if` conditions that guard a place in a method into literals.
class GuardBounds {
 public:
  /// A callback that gives the bounds of one test of a spec. For a null pointer, it must give the
  /// bounds of a test of which nothing is known.
  using OfTest = std::function<Bounds(const SpecUse*)>;

  GuardBounds(solve::Formula& formula, const MethodUses& methods, OfTest of_test)
      : formula_(formula), methods_(methods), of_test_(std::move(of_test)) {}

  /// The bounds on whether the guard holds. A null guard always holds.
  Bounds of(const python::Guard* guard);

 private:
  Bounds combine(const python::Guard& part);

  solve::Formula& formula_;
  const MethodUses& methods_;
  OfTest of_test_;
  std::unordered_map<const python::Guard*, Bounds> known_;
};

}  // namespace spacklint
