#pragma once

#include <cstdint>
#include <span>

#include "lint/base/small_vector.h"

/// Boolean satisfiability. Nothing in this folder knows of Spack.
///
/// A `Formula` builds clauses and gates, and gives each clause the number of its cause. `Search`
/// decides them, and `CoreFinder` shrinks a refutation to a minimal set of causes. What must hold
/// is that "impossible" is a proof, and that work is counted and never timed, so that every machine
/// gives the same answer.
namespace spacklint::sat {

/// A variable's number, negative for its negation.
using Literal = int;
constexpr Literal kTrue = 1;

using Literals = SmallVector<Literal, 8>;
/// Literals that all hold.
using Conjunction = Literals;

enum class Answer : std::uint8_t { Possible, Impossible, Undecided };

/// The cause of a clause that holds whatever the input says.
constexpr int kNoCause = -1;

struct Clause {
  std::span<const Literal> literals;
  int cause = kNoCause;
};

}  // namespace spacklint::sat
