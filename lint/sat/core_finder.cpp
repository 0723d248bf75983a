#include "lint/sat/core_finder.h"

#include <cadical.hpp>
#include <mutex>

namespace spacklint::sat {
namespace {

constexpr int kConflictsPerSearch = 10'000;
constexpr int kUnsatisfiable = 20;

std::unique_ptr<CaDiCaL::Solver> make_solver() {
  // The lock is needed because CaDiCaL's constructor writes to a global table of options.
  static std::mutex mutex;
  const std::lock_guard lock(mutex);
  return std::make_unique<CaDiCaL::Solver>();
}

}  // namespace

CoreFinder::CoreFinder(std::span<const Clause> clauses, std::size_t budget)
    : solver_(make_solver()), budget_(budget) {
  solver_->set("quiet", 1);
  // CaDiCaL's profiling timers cost a system call each, which is more than most of these searches
  // take.
  solver_->set("profile", 0);
  solver_->add(renumbered(kTrue));
  solver_->add(0);
  for (const auto& [literals, cause] : clauses) {
    for (const Literal literal : literals) solver_->add(renumbered(literal));
    if (cause != kNoCause) solver_->add(-switch_of(cause));
    solver_->add(0);
    size_ += literals.size();
  }
}

CoreFinder::~CoreFinder() = default;

int CoreFinder::switch_of(int cause) {
  int& variable = variables_[-cause - 1];
  return variable != 0 ? variable : variable = static_cast<int>(variables_.size());
}

int CoreFinder::renumbered(Literal literal) {
  int& variable = variables_[std::abs(literal)];
  if (variable == 0) variable = static_cast<int>(variables_.size());
  return literal > 0 ? variable : -variable;
}

bool CoreFinder::rule_out(const Conjunction& goal, std::vector<int>& causes) {
  ran_out_ = ran_out_ || size_ > budget_;
  if (ran_out_) return false;
  budget_ -= size_;
  for (const Literal literal : goal) solver_->assume(renumbered(literal));
  for (const int cause : causes) solver_->assume(switch_of(cause));
  solver_->limit("conflicts", kConflictsPerSearch);
  const int result = solver_->solve();
  ran_out_ = result == 0;
  if (result != kUnsatisfiable) return false;
  std::erase_if(causes, [&](int cause) { return !solver_->failed(switch_of(cause)); });
  return true;
}

std::optional<std::vector<int>> CoreFinder::explain(const Conjunction& goal,
                                                    std::vector<int> causes) {
  if (!rule_out(goal, causes)) return std::nullopt;
  for (const int candidate : std::vector(causes.rbegin(), causes.rend())) {
    std::vector<int> without = causes;
    if (std::erase(without, candidate) > 0 && rule_out(goal, without)) causes = std::move(without);
  }
  return ran_out_ ? std::nullopt : std::optional(causes);
}

}  // namespace spacklint::sat
