#pragma once

#include <functional>
#include <unordered_map>

#include "lint/methods/method_uses.h"
#include "lint/solve/formula.h"

namespace spacklint {

/// A literal that implies some truth, and one that follows from it. They are the same literal if
/// the truth is understood.
struct Bounds {
  solve::Literal must = -solve::kTrue;
  solve::Literal may = solve::kTrue;

  static Bounds exactly(solve::Literal literal) { return {literal, literal}; }
};

/// Turns the branches around a place in a method into literals.
class GuardBounds {
 public:
  /// Gives the bounds of one test. For null, it gives those of a test of which nothing is known.
  using OfTest = std::function<Bounds(const SpecUse*)>;

  GuardBounds(solve::Formula& formula, const MethodUses& methods, OfTest of_test)
      : formula_(formula), methods_(methods), of_test_(std::move(of_test)) {}

  /// A null guard always holds.
  Bounds of(const python::Guard* guard);

 private:
  Bounds combine(const python::Guard& part);

  solve::Formula& formula_;
  const MethodUses& methods_;
  OfTest of_test_;
  std::unordered_map<const python::Guard*, Bounds> known_;
};

}  // namespace spacklint
