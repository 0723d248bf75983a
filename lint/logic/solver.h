#pragma once

#include <memory>
#include <optional>
#include <set>
#include <vector>

#include "lint/base/limits.h"
#include "lint/logic/cnf.h"
#include "lint/logic/greedy_search.h"

namespace spacklint::logic {

/// Asks CaDiCaL about a finished formula, within a budget for all questions together.
class Solver {
 public:
  /// `cnf` must outlive it.
  explicit Solver(const Cnf& cnf, std::size_t budget = limits::kSolverWork);
  ~Solver();

  /// Whether `goal` can hold under the constraints of `layers`.
  Answer solve(const Conjunction& goal, Layers layers);

  /// The numbers of a minimal set of causes, outside `muted`, that rule `goal` out. Nothing if it
  /// is possible or undecided.
  std::optional<std::vector<int>> explain(const Conjunction& goal, Layers layers,
                                          const std::set<int>& muted = {});

  /// Whether some question was left undecided.
  bool ran_out() const { return ran_out_; }

 private:
  class Instance;
  /// Returns false if the budget does not allow that much work.
  bool spend(std::size_t work);
  Answer ask(Instance& instance, const Conjunction& assumptions);

  const Cnf& cnf_;
  std::size_t budget_;
  bool ran_out_ = false;
  /// One has a switch for each layer, and is quick. The other has one for each cause.
  std::unique_ptr<Instance> by_layer_;
  std::unique_ptr<Instance> by_cause_;
  std::optional<GreedySearch> greedy_;
};

}  // namespace spacklint::logic
