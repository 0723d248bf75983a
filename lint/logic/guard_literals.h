#pragma once

#include <unordered_map>

#include "lint/logic/encoding.h"
#include "lint/methods/method_uses.h"

namespace spacklint {

/// Turns the tests of a recipe's methods, and the branches around them, into literals.
class GuardLiterals {
 public:
  GuardLiterals(logic::Encoding& encoding, const MethodUses& methods)
      : encoding_(encoding), methods_(methods) {}

  /// Whether it is a test that becomes more than a free variable.
  static bool understands(const SpecUse& use);

  logic::Literal of(const SpecUse& use);
  /// True for null.
  logic::Literal of(const python::Formula* guard);

 private:
  logic::Literal combine(const python::Formula& formula);

  logic::Encoding& encoding_;
  const MethodUses& methods_;
  std::unordered_map<const python::Formula*, logic::Literal> known_;
};

}  // namespace spacklint
