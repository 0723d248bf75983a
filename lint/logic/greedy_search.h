#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "lint/logic/cnf.h"

namespace spacklint::logic {

/// Looks for an assignment that meets a formula, by changing an earlier one only where the goal
/// forces it. Nearly all that a recipe offers is possible, and this shows it in less time than a
/// real solver takes to start. It gives up after a few bad choices, and proves a goal impossible
/// only where the clauses clash before any choice.
class GreedySearch {
 public:
  /// `cnf` must outlive it.
  explicit GreedySearch(const Cnf& cnf);

  Answer solve(const Conjunction& goal, Layers layers);
  /// How many literals the last search read.
  std::size_t work() const { return work_; }

 private:
  struct Clause {
    std::span<const Literal> literals;
    /// 0 if it always counts.
    Layers layer;
  };

  /// Where a literal's entries are in the tables below.
  std::size_t slot(Literal literal) const { return variable_count_ + literal; }
  bool is_true(Literal literal) const { return is_true_[slot(literal)] != 0; }

  bool is_default(Literal literal) const { return is_default_[slot(literal)] != 0; }

  /// These return false on a conflict.
  bool assign(Literal literal);
  bool examine(const Clause& clause);
  bool propagate();
  bool satisfy(const Clause& clause);

  /// The first open clause that the choices before it leave no way to meet, or null.
  const Clause* satisfy_open_clauses();

  void keep_as_default();
  void undo_to(std::size_t trail_size);

  std::ptrdiff_t variable_count_;
  std::vector<Clause> clauses_;
  /// The last assignment that met every layer; until there is one, every variable is false.
  std::vector<std::uint8_t> is_default_;
  std::vector<const Clause*> failed_by_default_;
  /// The clauses that hold each literal, in a row, and where each literal's begin.
  std::vector<const Clause*> occurrences_;
  std::vector<std::uint32_t> first_occurrence_;

  Layers layers_ = 0;
  std::vector<std::uint8_t> is_true_;
  std::vector<Literal> trail_;
  std::size_t propagated_ = 0;
  /// Clauses that need one of several variables to change.
  std::vector<const Clause*> open_;
  std::size_t work_ = 0;
};

}  // namespace spacklint::logic
