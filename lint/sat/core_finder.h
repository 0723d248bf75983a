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

/// Finds minimal unsatisfiable cores, counted in causes, with CaDiCaL.
class CoreFinder {
 public:
  /// Each search is charged with the size of the clauses, and all together may cost `budget`.
  CoreFinder(std::span<const Clause> clauses, std::size_t budget);
  ~CoreFinder();

  /// A minimal subset of `causes` whose clauses, with those that have no cause, contradict `goal`.
  /// It tries to do without the last causes first. Nothing if there is none, or if the budget ran
  /// out.
  std::optional<std::vector<int>> explain(const Conjunction& goal, std::vector<int> causes);
  bool ran_out() const { return ran_out_; }

 private:
  /// CaDiCaL's literal for one of ours, or for the switch of a cause.
  int renumbered(Literal literal);
  int switch_of(int cause);
  /// Narrows `causes` to those that the proof used, if they rule the goal out.
  bool rule_out(const Conjunction& goal, std::vector<int>& causes);

  std::unique_ptr<CaDiCaL::Solver> solver_;
  /// By our variable, and by the negative of one more than a cause.
  FlatMap<int, int> variables_;
  std::size_t size_ = 0;
  std::size_t budget_;
  bool ran_out_ = false;
};

}  // namespace spacklint::sat
