#pragma once

#include <cstdint>
#include <span>

#include "lint/base/small_vector.h"

/// Boolean satisfiability. Nothing in this folder knows of Spack.
///
/// A `Formula` builds clauses and gates, and labels each clause with the number of its cause, which
/// is the caller's reason for adding it. `Search` decides whether the clauses can be satisfied, and
/// `CoreFinder` shrinks a refutation to a minimal set of causes. Two things must hold: the answer
/// "impossible" is always proved, and work is counted and never timed, so that every machine gives
/// the same answer.
namespace spacklint::sat {

/// A variable's number, negative for its negation.
using Literal = int;
constexpr Literal kTrue = 1;

using Literals = SmallVector<Literal, 8>;
/// Literals that all hold.
using Conjunction = Literals;

enum class Answer : std::uint8_t { Possible, Impossible, Undecided };

/// Stands in for the cause of a clause that always applies, and so is never blamed in a core.
constexpr int kNoCause = -1;

struct Clause {
  std::span<const Literal> literals;
  int cause = kNoCause;
};

}  // namespace spacklint::sat
