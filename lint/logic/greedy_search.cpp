#include "lint/logic/greedy_search.h"

#include <algorithm>
#include <numeric>

namespace spacklint::logic {
namespace {

constexpr std::size_t kMostAttempts = 4;

}  // namespace

GreedySearch::GreedySearch(const Cnf& cnf)
    : variable_count_(cnf.variable_count()),
      is_default_(2 * variable_count_ + 1),
      first_occurrence_(2 * variable_count_ + 2),
      is_true_(2 * variable_count_ + 1) {
  std::fill_n(is_default_.begin(), variable_count_, 1);
  clauses_.reserve(cnf.clause_causes().size());
  auto begin = cnf.literals().begin();
  for (const int cause : cnf.clause_causes()) {
    const auto end = std::find(begin, cnf.literals().end(), 0);
    const Clause& clause = clauses_.emplace_back(
        Clause{{begin, end}, cause == Cnf::kNoCause ? 0U : Layers{cnf.causes()[cause].layer}});
    for (const Literal literal : clause.literals) ++first_occurrence_[slot(literal)];
    if (!std::ranges::any_of(clause.literals, [](Literal literal) { return literal < 0; }))
      failed_by_default_.push_back(&clause);
    begin = end + 1;
  }
  std::partial_sum(first_occurrence_.begin(), first_occurrence_.end(), first_occurrence_.begin());
  occurrences_.resize(first_occurrence_.back());
  for (const Clause& clause : clauses_) {
    for (const Literal literal : clause.literals)
      occurrences_[--first_occurrence_[slot(literal)]] = &clause;
  }
}

bool GreedySearch::assign(Literal literal) {
  if (is_true(-literal)) return false;
  if (!is_true(literal)) {
    is_true_[slot(literal)] = 1;
    trail_.push_back(literal);
  }
  return true;
}

bool GreedySearch::examine(const Clause& clause) {
  if ((clause.layer & ~layers_) != 0) return true;
  work_ += clause.literals.size();
  int undecided = 0;
  Literal last = 0;
  bool holds_by_default = false;
  const std::uint8_t* const is_true = &is_true_[slot(0)];
  const std::uint8_t* const is_default = &is_default_[slot(0)];
  for (const Literal literal : clause.literals) {
    if (is_true[literal] != 0) return true;
    if (is_true[-literal] != 0) continue;
    last = literal;
    holds_by_default = holds_by_default || is_default[literal] != 0;
    if (++undecided > 1 && holds_by_default) return true;
  }
  if (undecided < 2) return undecided == 1 && assign(last);
  open_.push_back(&clause);
  return true;
}

bool GreedySearch::propagate() {
  while (propagated_ < trail_.size()) {
    const Literal literal = trail_[propagated_++];
    if (is_default(literal)) continue;
    const std::size_t falsified = slot(-literal);
    for (auto i = first_occurrence_[falsified]; i < first_occurrence_[falsified + 1]; ++i) {
      if (!examine(*occurrences_[i])) return false;
    }
  }
  return true;
}

void GreedySearch::keep_as_default() {
  for (const Literal literal : trail_) {
    is_default_[slot(literal)] = 1;
    is_default_[slot(-literal)] = 0;
  }
  failed_by_default_.clear();
}

void GreedySearch::undo_to(std::size_t trail_size) {
  for (; trail_.size() > trail_size; trail_.pop_back()) is_true_[slot(trail_.back())] = 0;
  propagated_ = trail_size;
}

bool GreedySearch::satisfy(const Clause& clause) {
  if (std::ranges::any_of(clause.literals, [&](Literal literal) { return is_true(literal); }))
    return true;
  const std::size_t trail_size = trail_.size();
  const std::size_t open_size = open_.size();
  return std::ranges::any_of(clause.literals, [&](Literal literal) {
    if (assign(literal) && propagate()) return true;
    undo_to(trail_size);
    open_.resize(open_size);
    return false;
  });
}

const GreedySearch::Clause* GreedySearch::satisfy_open_clauses() {
  while (!open_.empty()) {
    const Clause* clause = open_.back();
    open_.pop_back();
    if (!satisfy(*clause)) return clause;
  }
  return nullptr;
}

Answer GreedySearch::solve(const Conjunction& goal, Layers layers) {
  layers_ = layers;
  work_ = 0;
  // Each attempt begins with the clauses at which the earlier ones got stuck.
  std::vector<const Clause*> hard;
  while (hard.size() < kMostAttempts) {
    undo_to(0);
    open_.clear();
    if (std::ranges::any_of(goal, [&](Literal literal) { return !assign(literal); }) ||
        std::ranges::any_of(failed_by_default_,
                            [&](const Clause* clause) { return !examine(*clause); }) ||
        !propagate()) {
      return Answer::Impossible;
    }
    open_.insert(open_.end(), hard.begin(), hard.end());
    const Clause* stuck = satisfy_open_clauses();
    if (stuck == nullptr) {
      if (layers == kEveryLayer) keep_as_default();
      return Answer::Possible;
    }
    if (!hard.empty() && hard.back() == stuck) break;
    hard.push_back(stuck);
  }
  return Answer::Undecided;
}

}  // namespace spacklint::logic
