#include "lint/logic/greedy_search.h"

#include <algorithm>
#include <utility>

#include "lint/base/invariant.h"

namespace spacklint::logic {
namespace {

constexpr std::size_t kMostAttempts = 100;

}  // namespace

GreedySearch::GreedySearch(const Cnf& cnf)
    : states_(2 * static_cast<std::size_t>(cnf.variable_count()) + 1),
      first_watchers_(states_.size(), kNoWatcher),
      state_(&states_[cnf.variable_count()]),
      first_watcher_(&first_watchers_[cnf.variable_count()]) {
  std::fill(states_.data(), state_, kIsDefault);
  clauses_.reserve(cnf.clause_causes().size());
  const Literal* next = cnf.literals().data();
  for (const int cause : cnf.clause_causes()) {
    clauses_.push_back({next, 0, cause == Cnf::kNoCause ? 0U : Layers{cnf.causes()[cause].layer}});
    while (*next > 0) ++next;
    watch(clauses_.size() - 1, *next);
    while (*next++ != 0) continue;
  }
  SPACKLINT_ASSERT(next == cnf.literals().data() + cnf.literals().size());
}

bool GreedySearch::covers(const Cnf& cnf) const {
  return state_ - states_.data() == cnf.variable_count() &&
         clauses_.size() == cnf.clause_causes().size();
}

bool GreedySearch::meets_every_clause() const {
  return std::ranges::all_of(clauses_, [&](const Clause& clause) {
    const Literal* literal = clause.literals;
    while (*literal != 0 && !holds(*literal)) ++literal;
    return *literal != 0 || (clause.layer & ~layers_) != 0;
  });
}

inline void GreedySearch::watch(std::uint32_t clause, Literal literal) {
  clauses_[clause].next_watcher = std::exchange(first_watcher_[literal], clause);
}

inline bool GreedySearch::assign(Literal literal) {
  if ((state_[literal] & (kIsTrue | kIsFalse)) != 0) return (state_[literal] & kIsTrue) != 0;
  state_[literal] |= kIsTrue;
  state_[-literal] |= kIsFalse;
  trail_.push_back(literal);
  return true;
}

inline bool GreedySearch::examine(const Clause& clause) {
  int undecided = 0;
  Literal last = 0;
  for (const Literal* literal = clause.literals; *literal != 0; ++literal) {
    if ((state_[*literal] & kIsTrue) != 0) return true;
    if ((state_[*literal] & kIsFalse) != 0) continue;
    ++undecided;
    last = *literal;
  }
  if (undecided < 2) return undecided == 1 && assign(last);
  open_.push_back(&clause);
  return true;
}

bool GreedySearch::visit_watchers(Literal falsified) {
  const std::uint8_t* const state = state_;
  for (std::uint32_t* link = &first_watcher_[falsified]; *link != kNoWatcher;) {
    Clause& clause = clauses_[*link];
    const Literal* other = clause.literals;
    while (*other != 0 && (state[*other] & (kIsDefault | kIsFalse)) != kIsDefault) ++other;
    work_ += other - clause.literals + 1;
    if (*other != 0) {
      watch(std::exchange(*link, clause.next_watcher), *other);
      continue;
    }
    if ((clause.layer & ~layers_) == 0 && !examine(clause)) return false;
    link = &clause.next_watcher;
  }
  return true;
}

bool GreedySearch::propagate() {
  while (propagated_ < trail_.size()) {
    const Literal falsified = -trail_[propagated_++];
    if (first_watcher_[falsified] != kNoWatcher && !visit_watchers(falsified)) return false;
  }
  return true;
}

void GreedySearch::keep_as_default() {
  for (const Literal literal : trail_) {
    state_[literal] |= kIsDefault;
    state_[-literal] &= ~kIsDefault;
  }
  // Every clause now has a literal that is true by default, to which its watch moves.
  visit_watchers(0);
  propagated_ = 0;
  propagate();
  SPACKLINT_ASSERT(first_watcher_[0] == kNoWatcher);
  SPACKLINT_SLOW_ASSERT(std::ranges::all_of(
      trail_, [&](Literal literal) { return first_watcher_[-literal] == kNoWatcher; }));
}

void GreedySearch::undo_to(std::size_t trail_size) {
  for (const Literal literal : std::span(trail_).subspan(trail_size)) {
    state_[literal] &= kIsDefault;
    state_[-literal] &= kIsDefault;
  }
  trail_.truncate(propagated_ = trail_size);
}

bool GreedySearch::satisfy(const Clause& clause) {
  for (const Literal* literal = clause.literals; *literal != 0; ++literal) {
    if ((state_[*literal] & kIsTrue) != 0) return true;
  }
  const std::size_t trail_size = trail_.size();
  const std::size_t open_size = open_.size();
  for (const Literal* literal = clause.literals; *literal != 0; ++literal) {
    if (!assign(*literal)) continue;
    if (propagate()) return true;
    undo_to(trail_size);
    open_.truncate(open_size);
  }
  return false;
}

const GreedySearch::Clause* GreedySearch::satisfy_open_clauses() {
  while (!open_.empty()) {
    const Clause* clause = open_.back();
    open_.pop_back();
    if (!satisfy(*clause)) return clause;
  }
  return nullptr;
}

Answer GreedySearch::search() {
  const std::size_t trail_size = trail_.size();
  const auto open = open_;
  const Clause* stuck = satisfy_open_clauses();
  if (stuck == nullptr) return Answer::Possible;
  if (trail_.size() == trail_size) return Answer::Impossible;
  if (++attempts_ == kMostAttempts) return Answer::Undecided;
  // Each way to meet that clause is now tried before any other choice.
  for (const Literal* literal = stuck->literals; *literal != 0; ++literal) {
    undo_to(trail_size);
    open_ = open;
    const Answer answer = assign(*literal) && propagate() ? search() : Answer::Impossible;
    if (answer != Answer::Impossible) return answer;
  }
  return Answer::Impossible;
}

Answer GreedySearch::solve(const Conjunction& goal, Layers layers) {
  layers_ = layers;
  work_ = attempts_ = 0;
  undo_to(0);
  open_.clear();
  if (!std::ranges::all_of(goal, [&](Literal literal) { return assign(literal); }) ||
      !visit_watchers(0) || !propagate())
    return Answer::Impossible;
  const Answer answer = search();
  if (answer != Answer::Possible) return answer;
  SPACKLINT_ASSERT(open_.empty() && propagated_ == trail_.size());
  SPACKLINT_SLOW_ASSERT(std::ranges::all_of(goal, [&](Literal literal) { return holds(literal); }));
  SPACKLINT_SLOW_ASSERT(meets_every_clause());
  if (layers == kEveryLayer) keep_as_default();
  return answer;
}

}  // namespace spacklint::logic
