#include "lint/logic/solver.h"

#include <algorithm>
#include <bit>
#include <cadical.hpp>
#include <mutex>

#include "lint/base/invariant.h"

namespace spacklint::logic {
namespace {

constexpr int kLayerCount = std::bit_width(unsigned{kEveryLayer});
constexpr int kConflictsPerQuestion = 10'000;
constexpr int kSatisfiable = 10;
constexpr int kUnsatisfiable = 20;

}  // namespace

/// The formula in one CaDiCaL. A clause with a cause holds only while its switch is on.
class Solver::Instance {
 public:
  template <typename SwitchOf>
  Instance(const Cnf& cnf, SwitchOf switch_of) : first_switch_(cnf.variable_count() + 1) {
    sat->set("quiet", 1);
    // Its timers cost a system call each, which is more than most of these questions take.
    sat->set("profile", 0);
    sat->reserve(cnf.variable_count());
    auto cause = cnf.clause_causes().begin();
    for (const Literal literal : cnf.literals()) {
      if (literal == 0 && *cause++ != Cnf::kNoCause) sat->add(-switch_number(switch_of(cause[-1])));
      sat->add(literal);
    }
    SPACKLINT_ASSERT(cause == cnf.clause_causes().end());
  }

  Literal switch_number(int index) const { return first_switch_ + index; }

  std::unique_ptr<CaDiCaL::Solver> sat = make_solver();

 private:
  static std::unique_ptr<CaDiCaL::Solver> make_solver() {
    // Its constructor writes to a global table of options.
    static std::mutex mutex;
    const std::lock_guard lock(mutex);
    return std::make_unique<CaDiCaL::Solver>();
  }

  Literal first_switch_;
};

Solver::Solver(const Cnf& cnf, std::size_t budget) : cnf_(cnf), budget_(budget) {}
Solver::~Solver() = default;

// Work is counted and not timed, so that every machine gives the same result.
bool Solver::spend(std::size_t work) {
  const bool is_allowed = work <= budget_;
  budget_ -= std::min(work, budget_);
  return is_allowed;
}

Answer Solver::ask(Instance& instance, const Conjunction& assumptions) {
  int result = 0;
  if (spend(cnf_.literals().size())) {
    for (const Literal literal : assumptions) instance.sat->assume(literal);
    instance.sat->limit("conflicts", kConflictsPerQuestion);
    result = instance.sat->solve();
  }
  if (result == kSatisfiable) return Answer::Possible;
  if (result == kUnsatisfiable) return Answer::Impossible;
  budget_ = 0;
  ran_out_ = true;
  return Answer::Undecided;
}

Answer Solver::solve(const Conjunction& goal, Layers layers) {
  if (!greedy_) greedy_.emplace(cnf_);
  // The searches would miss a later clause, and would take a later variable for a switch.
  SPACKLINT_ASSERT(greedy_->covers(cnf_) && cnf_.knows(goal));
  if (budget_ > 0) {
    const Answer answer = greedy_->solve(goal, layers);
    if (spend(greedy_->work()) && answer != Answer::Undecided) return answer;
  }
  if (by_layer_ == nullptr) {
    by_layer_ = std::make_unique<Instance>(
        cnf_, [&](int cause) { return std::countr_zero(unsigned{cnf_.causes()[cause].layer}); });
  }
  Conjunction assumptions = goal;
  for (int layer = 0; layer < kLayerCount; ++layer)
    assumptions.push_back(by_layer_->switch_number(layer) * ((layers >> layer & 1U) != 0 ? 1 : -1));
  return ask(*by_layer_, assumptions);
}

std::optional<std::vector<int>> Solver::explain(const Conjunction& goal, Layers layers,
                                                const std::set<int>& muted) {
  if (solve(goal, layers) != Answer::Impossible) return std::nullopt;
  if (by_cause_ == nullptr)
    by_cause_ = std::make_unique<Instance>(cnf_, [](int cause) { return cause; });

  // Narrows `causes` to those that the proof used, if they rule the goal out.
  const auto rule_out = [&](std::vector<int>& causes) {
    Conjunction assumptions = goal;
    for (const int cause : causes) assumptions.push_back(by_cause_->switch_number(cause));
    if (ask(*by_cause_, assumptions) != Answer::Impossible) return false;
    std::erase_if(causes, [&](int cause) {
      return !by_cause_->sat->failed(by_cause_->switch_number(cause));
    });
    return true;
  };
  std::vector<int> core;
  for (int cause = 0; cause < std::ssize(cnf_.causes()); ++cause) {
    if ((cnf_.causes()[cause].layer & layers) != 0 && !muted.contains(cause)) core.push_back(cause);
  }
  if (!rule_out(core)) return std::nullopt;
  for (const int candidate : std::vector(core.rbegin(), core.rend())) {
    std::vector<int> without = core;
    if (std::erase(without, candidate) > 0 && rule_out(without)) core = std::move(without);
  }
  return ran_out_ ? std::nullopt : std::optional(core);
}

}  // namespace spacklint::logic
