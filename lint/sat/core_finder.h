#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "lint/base/flat_map.h"
#include "lint/sat/literal.h"

namespace CaDiCaL {
class Solver;
}

namespace spacklint::sat {

/// Finds minimal unsatisfiable cores with CaDiCaL. A core is a set of causes, where a cause is the
/// number that a group of clauses was added with.
class CoreFinder {
 public:
  /// Each call of the solver costs the number of literals in `clauses`, and all calls together may
  /// cost `budget`.
  CoreFinder(std::span<const Clause> clauses, std::size_t budget);
  ~CoreFinder();

  /// A minimal subset of `causes` whose clauses, with the clauses that have no cause, contradict
  /// `goal`. It tries to drop the last causes first. Returns nothing if there is no contradiction,
  /// or if the budget ran out.
  std::optional<std::vector<int>> explain(const Conjunction& goal, std::vector<int> causes);
  bool ran_out() const { return ran_out_; }

 private:
  /// CaDiCaL's literal for one of our literals.
  int renumbered(Literal literal);
  /// The selector literal that enables the clauses of a cause.
  int switch_of(int cause);
  /// Whether the clauses of `causes` contradict `goal`. If they do, `causes` is narrowed to those
  /// that the proof used.
  bool rule_out(const Conjunction& goal, std::vector<int>& causes);

  std::unique_ptr<CaDiCaL::Solver> solver_;
  /// CaDiCaL's variable for each of our variables, and for each cause under the key `-cause - 1`.
  FlatMap<int, int> variables_;
  std::size_t size_ = 0;
  std::size_t budget_;
  bool ran_out_ = false;
};

}  // namespace spacklint::sat
