#pragma once

#include <cstdint>
#include <vector>

#include "lint/logic/cnf.h"

namespace spacklint::logic {

/// Looks for an assignment that meets a formula, by changing an earlier one only where the goal
/// forces it. Nearly all that a recipe offers is possible, and this shows it in less time than a
/// real solver takes to start. It learns nothing, and gives up after so many bad choices.
///
/// Each clause watches one of its literals that the earlier assignment makes true, and is looked at
/// only if that one changes. A clause that has none watches 0.
class GreedySearch {
 public:
  /// `cnf` must outlive it.
  explicit GreedySearch(const Cnf& cnf);
  GreedySearch(const GreedySearch&) = delete;
  GreedySearch& operator=(const GreedySearch&) = delete;

  Answer solve(const Conjunction& goal, Layers layers);

  /// How many literals the last search read.
  std::size_t work() const { return work_; }
  /// After `Possible`: the assignment.
  bool holds(Literal literal) const {
    return (state_[literal] & kIsTrue) != 0 ||
           (state_[literal] & (kIsDefault | kIsFalse)) == kIsDefault;
  }
  /// Whether `cnf` has as many variables and clauses as when this search was made.
  bool covers(const Cnf& cnf) const;

 private:
  struct Clause {
    /// Ended by 0.
    const Literal* literals;
    /// The position of the next that watches the same literal.
    std::uint32_t next_watcher;
    /// 0 if it always counts.
    Layers layer;
  };

  /// What is known of a literal, as bits.
  enum State : std::uint8_t { kIsDefault = 1, kIsTrue = 2, kIsFalse = 4 };

  static constexpr std::uint32_t kNoWatcher = UINT32_MAX;

  void watch(std::uint32_t clause, Literal literal);
  /// These return false on a conflict.
  bool assign(Literal literal);
  bool examine(const Clause& clause);
  bool visit_watchers(Literal falsified);
  bool propagate();
  bool satisfy(const Clause& clause);
  /// The first open clause that the choices before it leave no way to meet, or null.
  const Clause* satisfy_open_clauses();
  /// Goes on from an assignment that has been propagated.
  Answer search();
  void keep_as_default();
  void undo_to(std::size_t trail_size);
  bool meets_every_clause() const;

  std::vector<Clause> clauses_;
  std::vector<std::uint8_t> states_;
  std::vector<std::uint32_t> first_watchers_;
  /// The middles of those two, so that a literal is an index. The defaults are the last assignment
  /// that met every clause; until there is one, every variable is false.
  std::uint8_t* state_;
  std::uint32_t* first_watcher_;

  Layers layers_ = 0;
  SmallVector<Literal, 64> trail_;
  std::size_t propagated_ = 0;
  /// Clauses that need one of several variables to change.
  SmallVector<const Clause*, 16> open_;
  std::size_t attempts_ = 0;
  std::size_t work_ = 0;
};

}  // namespace spacklint::logic
