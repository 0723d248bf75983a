#include "lint/sat/search.h"

#include <algorithm>
#include <cstdlib>
#include <limits>
#include <utility>

#include "lint/base/invariant.h"

namespace spacklint::sat {
namespace {

bool are_distinct(std::span<const Literal> literals) {
  SmallVector<Literal, 16> sorted(literals);
  std::ranges::sort(sorted);
  return std::ranges::adjacent_find(sorted) == sorted.end();
}

}  // namespace

Search::Search(Theory& theory) : theory_(theory) {
  fresh();  // There is no variable 0.
  assign(fresh(), kNone);
}

Literal Search::fresh() {
  variables_.emplace_back();
  values_.resize(2 * variables_.size());
  watches_.resize(2 * variables_.size());
  return static_cast<Literal>(variables_.size()) - 1;
}

int Search::add_scope(Literal on) {
  SPACKLINT_ASSERT(on > 0 && on < std::ssize(variables_) && variable(on).scope < 0);
  // A scope is opened when its variable is propagated as true, so that must not have happened yet.
  SPACKLINT_ASSERT(value(on) <= 0 || propagated_ == 0);
  variable(on).scope = static_cast<int>(scopes_.size());
  scopes_.emplace_back();
  return variable(on).scope;
}

void Search::add_choice(int scope, int rank, Literal literal) {
  SPACKLINT_ASSERT(scope >= 0 && scope < std::ssize(scopes_) && knows(literal));
  std::vector<Choice>& choices = scopes_[scope].choices;
  choices.insert(std::ranges::upper_bound(choices, rank, {}, &Choice::rank), {rank, literal});
  has_new_choices_ = true;
}

Search::ClauseId Search::store(std::span<const Literal> literals, int cause) {
  const std::size_t begin = literals_.size();
  literals_.insert(literals_.end(), literals.begin(), literals.end());
  // A shorter clause is padded with false, so that every clause has two literals to watch.
  literals_.resize(std::max(literals_.size(), begin + 2), -kTrue);
  // Each clause has at least two literals. So if the number of literals fits in 32 bits, a clause's
  // id fits in the 31 bits of a Watch.
  SPACKLINT_ASSERT(literals_.size() < kNone);
  clauses_.push_back({static_cast<std::uint32_t>(begin),
                      static_cast<std::uint32_t>(literals_.size() - begin), cause});
  work_ += literals.size();
  return static_cast<ClauseId>(clauses_.size()) - 1;
}

void Search::add_clause(std::span<const Literal> literals, int cause) {
  SPACKLINT_SLOW_ASSERT(std::ranges::all_of(literals, [&](Literal each) { return knows(each); }));
  SPACKLINT_SLOW_ASSERT(are_distinct(literals));
  store(literals, cause);
}

void Search::assign(Literal literal, ClauseId reason) {
  SPACKLINT_SLOW_ASSERT(value(literal) == 0 && (reason == kNone || is_false(reason, literal)));
  values_[index(literal)] = 1;
  values_[index(-literal)] = -1;
  variable(literal).reason = reason;
  variable(literal).level = level();
  trail_.push_back(literal);
}

void Search::decide(Literal literal) {
  // Propagation must be complete before a decision, because `backtrack` assumes that every level
  // that it keeps is fully propagated.
  SPACKLINT_ASSERT(propagated_ == trail_.size() && value(literal) >= 0);
  levels_.push_back({trail_.size(), agenda_.size(), cursor_});
  if (value(literal) == 0) assign(literal, kNone);
}

void Search::backtrack(int to_level) {
  if (to_level >= level()) return;
  const Level first_undone = levels_[to_level];
  for (const Literal literal : std::span(trail_).subspan(first_undone.trail_size))
    values_[index(literal)] = values_[index(-literal)] = 0;
  trail_.resize(propagated_ = first_undone.trail_size);
  agenda_.resize(first_undone.agenda_size);
  cursor_ = first_undone.cursor;
  settled_ = std::min(settled_, trail_.size());
  levels_.resize(to_level);
  work_ += late_.size();
  // A clause in `late_` still implies its literal only if the clause's `level` is kept. The current
  // values cannot tell that: an earlier clause in this loop may make one of its literals false
  // again while others stay unassigned.
  std::erase_if(late_, [&](const Late& late) {
    if (late.level <= to_level && value(late.implied) == 0) assign(late.implied, late.clause);
    return late.level >= to_level;
  });
}

Search::ClauseId Search::attach(ClauseId id) {
  const std::span<Literal> literals = literals_of(id);
  // The two literals to watch are those that stay true or unassigned the longest when decisions are
  // undone.
  const auto merit = [&](Literal literal) {
    return value(literal) < 0 ? variable(literal).level : std::numeric_limits<int>::max();
  };
  for (auto first = literals.begin(); first != literals.begin() + 2; ++first)
    std::iter_swap(first, std::ranges::max_element(first, literals.end(), {}, merit));
  watches_[index(literals[0])].push_back({literals[1], id, literals.size() == 2});
  watches_[index(literals[1])].push_back({literals[0], id, literals.size() == 2});
  if (value(literals[1]) >= 0) return kNone;
  if (value(literals[0]) < 0) return id;
  if (value(literals[0]) == 0) assign(literals[0], id);
  if (const int since = variable(literals[1]).level; since < variable(literals[0]).level)
    late_.push_back({id, literals[0], since});
  return kNone;
}

Search::ClauseId Search::visit_watches(Literal falsified) {
  auto& watches = watches_[index(falsified)];
  work_ += 1 + watches.size();
  for (std::size_t i = 0; i < watches.size();) {
    Watch& watch = watches[i++];
    if (value(watch.other) > 0) continue;
    if (!watch.is_binary) {
      const std::span<Literal> literals = literals_of(watch.clause);
      if (literals[0] == falsified) std::swap(literals[0], literals[1]);
      watch.other = literals[0];
      if (value(watch.other) > 0) continue;
      const auto open = std::find_if(literals.begin() + 2, literals.end(),
                                     [&](Literal literal) { return value(literal) >= 0; });
      if (open != literals.end()) {
        std::swap(literals[1], *open);
        watches_[index(literals[1])].push_back(watch);
        watches[--i] = watches.back();
        watches.pop_back();
        continue;
      }
    }
    if (value(watch.other) < 0) return watch.clause;
    assign(watch.other, watch.clause);
  }
  return kNone;
}

Search::ClauseId Search::propagate() {
  ClauseId conflict = kNone;
  while (conflict == kNone) {
    if (first_unattached_ < clauses_.size()) {
      // Learnt clauses are skipped here, because `learn_from` has already attached them.
      const ClauseId id = first_unattached_++;
      if (clauses_[id].premises_end == 0) conflict = attach(id);
    } else if (propagated_ < trail_.size()) {
      const Literal literal = trail_[propagated_++];
      conflict = visit_watches(-literal);
      if (const int scope = variable(literal).scope; scope >= 0 && literal > 0) {
        agenda_.push_back(scope);
        if (!std::exchange(scopes_[scope].was_opened, true)) theory_.open_scope(scope);
      }
    } else {
      break;
    }
  }
  return conflict;
}

Search::ClauseId Search::learn_from(ClauseId conflict) {
  // First-UIP learning: the conflict is resolved with the reasons of its literals, until only one
  // literal of the current decision level is left.
  const auto premises_begin = static_cast<std::uint32_t>(premises_.size());
  std::vector<Literal> learnt;
  auto next = trail_.rbegin();
  const auto level_end = trail_.rend() - static_cast<std::ptrdiff_t>(levels_.back().trail_size);
  int unresolved = 0;
  Literal resolved = 0;
  for (ClauseId clause = conflict;; clause = variable(resolved).reason) {
    // The clause must be the conflict, or must really have implied `resolved`. Otherwise the learnt
    // clause would rule out valid models.
    SPACKLINT_ASSERT(is_false(clause, resolved));
    premises_.push_back(clause);
    work_ += clauses_[clause].size;
    for (const Literal literal : literals_of(clause)) {
      Variable& each = variable(literal);
      if (literal == resolved || each.level == 0 || std::exchange(each.is_seen, true)) continue;
      if (each.activity < UINT16_MAX) ++each.activity;
      if (each.level == level()) {
        ++unresolved;
      } else {
        learnt.push_back(literal);
      }
    }
    next = std::find_if(next, level_end, [&](Literal each) { return variable(each).is_seen; });
    SPACKLINT_ASSERT(next != level_end);
    variable(resolved = *next).is_seen = false;
    if (--unresolved == 0) break;
    SPACKLINT_ASSERT(variable(resolved).reason != kNone);
  }

  // Minimises the learnt clause: a literal is redundant if its reason has only literals that are in
  // the clause too, or that were assigned at level 0.
  const std::vector<Literal> seen = learnt;
  std::erase_if(learnt, [&](Literal literal) {
    const ClauseId reason = variable(literal).reason;
    const bool is_implied =
        reason != kNone && std::ranges::all_of(literals_of(reason), [&](Literal other) {
          return variable(other).is_seen || variable(other).level == 0;
        });
    if (is_implied) premises_.push_back(reason);
    return is_implied;
  });
  for (const Literal literal : seen) variable(literal).is_seen = false;

  int second_highest = 0;
  for (const Literal literal : learnt)
    second_highest = std::max(second_highest, variable(literal).level);
  learnt.push_back(-resolved);
  backtrack(second_highest);
  const ClauseId id = store(learnt, kNoCause);
  clauses_[id].premises_begin = premises_begin;
  clauses_[id].premises_end = static_cast<std::uint32_t>(premises_.size());
  // While backtracking, a clause in `late_` may have made the asserting literal false again.
  // `attach` then returns the learnt clause as a conflict at a lower level.
  return attach(id);
}

void Search::recover_from(ClauseId conflict) {
  for (; conflict != kNone; conflict = learn_from(conflict)) {
    int highest = 0;
    for (const Literal literal : literals_of(conflict))
      highest = std::max(highest, variable(literal).level);
    if (highest == 0) {
      SPACKLINT_ASSERT(is_false(conflict));
      refuted_clause_ = conflict;
      return;
    }
    backtrack(highest);
  }
}

void Search::restart() {
  constexpr std::size_t kFocusSize = 256;
  std::vector<std::pair<int, Literal>> ranked;
  for (Literal each = kTrue; each < std::ssize(variables_); ++each) {
    std::uint16_t& activity = variable(each).activity;
    if (activity > 0) ranked.emplace_back(-activity, value(each) > 0 ? each : -each);
    activity /= 2;
  }
  work_ += variables_.size();
  std::ranges::sort(ranked);
  focus_.clear();
  for (std::size_t i = 0; i < std::min(ranked.size(), kFocusSize); ++i)
    focus_.push_back(ranked[i].second);
  backtrack(0);
}

Literal Search::repair_for(ClauseId id) {
  Literal open = 0;
  ++work_;
  for (const Literal literal : literals_of(id)) {
    if (value(literal) > 0 || (value(literal) == 0 && held_before(literal))) return 0;
    if (value(literal) == 0 && open == 0) open = literal;
  }
  // The clause must have an unassigned literal, because propagation leaves no clause false.
  SPACKLINT_ASSERT(open != 0);
  return open;
}

Literal Search::next_repair() {
  for (; cursor_.wish < unmet_.size(); ++cursor_.wish) {
    if (const Literal literal = repair_for(unmet_[cursor_.wish]); literal != 0) return literal;
  }
  if (cursor_.scope < settled_) cursor_ = {cursor_.wish, settled_};
  // A clause that the last model satisfied can be unsatisfied now only if the trail has flipped one
  // of its literals to false, so only the clauses of such literals are visited.
  for (; cursor_.scope < trail_.size(); ++cursor_.scope) {
    const Literal changed = trail_[cursor_.scope];
    if (held_before(changed)) continue;
    if (cursor_.choice == 0) cursor_.choice = first_occurrences_[index(-changed)];
    for (; cursor_.choice != 0; cursor_.choice = occurrences_[cursor_.choice - 1].next) {
      if (const Literal literal = repair_for(occurrences_[cursor_.choice - 1].clause); literal != 0)
        return literal;
    }
  }
  return 0;
}

Literal Search::next_choice() {
  for (; cursor_.wish < wishes_.size(); ++cursor_.wish) {
    if (value(wishes_[cursor_.wish]) == 0) return wishes_[cursor_.wish];
  }
  for (bool may_start_over = has_new_choices_;; may_start_over = false) {
    for (; cursor_.scope < agenda_.size(); ++cursor_.scope, cursor_.choice = 0) {
      const std::vector<Choice>& choices = scopes_[agenda_[cursor_.scope]].choices;
      for (; cursor_.choice < choices.size(); ++cursor_.choice) {
        if (value(choices[cursor_.choice].literal) == 0) return choices[cursor_.choice].literal;
      }
    }
    if (!may_start_over) return 0;
    cursor_ = {.wish = cursor_.wish};
  }
}

template <typename Next>
Answer Search::run(const Conjunction& assumptions, std::size_t budget, Next next) {
  // The first restart comes late, because a restart changes the order of decisions. An easy search
  // thus keeps to the order of the choices.
  constexpr std::size_t kConflictsBeforeRestart = 1000;
  constexpr std::size_t kConflictsBetweenRestarts = 100;
  SPACKLINT_ASSERT(std::ranges::all_of(assumptions, [&](Literal each) { return knows(each); }));
  // The decision levels of the leading assumptions that this search shares with the previous search
  // are kept, so that they need not be propagated again.
  backtrack(
      static_cast<int>(std::ranges::mismatch(assumptions, assumed_).in1 - assumptions.begin()));
  assumed_ = assumptions;
  cursor_ = {};
  focus_.clear();
  has_new_choices_ = false;
  refuted_assumption_ = 0;
  const auto is_open = [&](Literal literal) { return value(literal) == 0; };
  std::size_t conflicts_left = kConflictsBeforeRestart;
  for (work_ = 0; work_ < budget;) {
    if (refuted_clause_ != kNone) return Answer::Impossible;
    if (const ClauseId conflict = propagate(); conflict != kNone) {
      recover_from(conflict);
      if (--conflicts_left > 0 || refuted_clause_ != kNone) continue;
      restart();
      conflicts_left = kConflictsBetweenRestarts;
    } else if (levels_.size() < assumptions.size()) {
      if (value(assumptions[levels_.size()]) < 0) {
        refuted_assumption_ = assumptions[levels_.size()];
        if (is_check_due()) assert_trail();
        return Answer::Impossible;
      }
      decide(assumptions[levels_.size()]);
    } else if (const auto* hot = std::ranges::find_if(focus_, is_open); hot != focus_.end()) {
      decide(*hot);
    } else if (const Literal choice = next(); choice != 0) {
      decide(choice);
    } else if (first_unattached_ == clauses_.size()) {
      return Answer::Possible;
    }
  }
  return Answer::Undecided;
}

Answer Search::solve(const Conjunction& assumptions, std::size_t budget, Conjunction wishes) {
  SPACKLINT_ASSERT(std::ranges::all_of(wishes, [&](Literal each) { return knows(each); }));
  wishes_ = std::move(wishes);
  const Answer answer = run(assumptions, budget, [&] {
    if (const Literal choice = next_choice(); choice != 0) return choice;
    work_ += trail_.size();
    theory_.check_model();
    // New clauses have to be propagated before anything more is decided.
    return first_unattached_ < clauses_.size() ? 0 : next_choice();
  });
  if (answer == Answer::Possible && is_check_due()) assert_model(assumptions);
  return answer;
}

Answer Search::solve_near(const Conjunction& assumptions, std::size_t budget) {
  first_occurrences_.resize(values_.size());
  for (; first_unlisted_ < clauses_.size(); ++first_unlisted_) {
    if (clauses_[first_unlisted_].premises_end != 0) continue;
    bool is_met = false;
    for (const Literal literal : literals_of(first_unlisted_)) {
      std::uint32_t& first = first_occurrences_[index(literal)];
      occurrences_.push_back({first_unlisted_, first});
      first = occurrences_.size();
      is_met = is_met || held_before(literal);
    }
    if (!is_met) unmet_.push_back(first_unlisted_);
  }
  const Answer answer = run(assumptions, budget, [&] { return next_repair(); });
  if (answer != Answer::Possible) return answer;
  for (; settled_ < trail_.size(); ++settled_)
    variable(trail_[settled_]).was_true = trail_[settled_] > 0;
  unmet_.clear();
  SPACKLINT_SLOW_ASSERT(!is_check_due() ||
                        std::ranges::all_of(clauses(), [&](const Clause& clause) {
                          return std::ranges::any_of(
                              clause.literals, [&](Literal each) { return held_before(each); });
                        }));
  return answer;
}

std::vector<Clause> Search::clauses() const {
  std::vector<Clause> added;
  for (ClauseId id = 0; id < clauses_.size(); ++id) {
    if (clauses_[id].premises_end == 0) added.push_back({literals_of(id), clauses_[id].cause});
  }
  return added;
}

std::vector<Clause> Search::core() const {
  SPACKLINT_ASSERT(refuted_assumption_ != 0
                       ? value(refuted_assumption_) < 0
                       : refuted_clause_ != kNone && is_false(refuted_clause_));
  std::vector<bool> is_visited(clauses_.size());
  std::vector<Clause> found;
  // Walks the refutation back to the original clauses. A clause that is a reason on the trail
  // depends on the reasons of all its false literals. A premise of a learnt clause depends only on
  // the reasons of its literals that are false at level 0, which the learnt clause leaves out.
  std::vector<ClauseId> on_trail = {refuted_assumption_ != 0 ? variable(refuted_assumption_).reason
                                                             : refuted_clause_};
  std::vector<ClauseId> in_learnt;
  while (!on_trail.empty() || !in_learnt.empty()) {
    const bool is_on_trail = !on_trail.empty();
    std::vector<ClauseId>& stack = is_on_trail ? on_trail : in_learnt;
    const ClauseId id = stack.back();
    stack.pop_back();
    if (id == kNone || is_visited[id]) continue;
    is_visited[id] = true;
    const Stored& clause = clauses_[id];
    if (clause.premises_end == 0) found.push_back({literals_of(id), clause.cause});
    in_learnt.insert(in_learnt.end(), premises_.begin() + clause.premises_begin,
                     premises_.begin() + clause.premises_end);
    for (const Literal literal : literals_of(id)) {
      if (value(literal) < 0 && (is_on_trail || variable(literal).level == 0))
        stack.push_back(variable(literal).reason);
    }
  }
  return found;
}

bool Search::knows(Literal literal) const {
  return literal != 0 && std::abs(literal) < std::ssize(variables_);
}

bool Search::is_false(ClauseId id, Literal spared) const {
  return std::ranges::all_of(literals_of(id),
                             [&](Literal each) { return each == spared || value(each) < 0; });
}

bool Search::is_check_due() {
  if (!kChecksSlowInvariants) return false;
  // The slow assertions read the whole formula, and `--select graph` makes many short searches in a
  // large one. So a large formula is checked only once the searches since the last check have taken
  // about as long as a check does.
  constexpr std::size_t kSmallFormula = 10'000;
  constexpr std::size_t kWorkPerLiteral = 2;
  unchecked_work_ += work_;
  const bool is_due =
      literals_.size() < kSmallFormula || unchecked_work_ >= kWorkPerLiteral * literals_.size();
  if (is_due) unchecked_work_ = 0;
  return is_due;
}

void Search::assert_trail() const {
  std::vector<bool> is_earlier(variables_.size());
  std::size_t depth = 0;
  for (std::size_t at = 0; at < trail_.size(); ++at) {
    while (depth < levels_.size() && levels_[depth].trail_size <= at) ++depth;
    const Literal literal = trail_[at];
    const Variable& each = variable(literal);
    SPACKLINT_ASSERT(value(literal) > 0 && !is_earlier[std::abs(literal)] && !each.is_seen);
    SPACKLINT_ASSERT(std::cmp_equal(each.level, depth));
    is_earlier[std::abs(literal)] = true;
    if (each.reason == kNone) {
      // Only the first literal of a level is a decision.
      SPACKLINT_ASSERT(at == (depth == 0 ? 0 : levels_[depth - 1].trail_size));
      continue;
    }
    SPACKLINT_ASSERT(is_false(each.reason, literal));
    for (const Literal other : literals_of(each.reason))
      SPACKLINT_ASSERT(is_earlier[std::abs(other)]);
  }
}

void Search::assert_watches() const {
  std::vector<std::uint8_t> counts(clauses_.size());
  for (std::size_t watched = 0; watched < watches_.size(); ++watched) {
    for (const Watch& watch : watches_[watched]) {
      const std::span<const Literal> literals = literals_of(watch.clause);
      SPACKLINT_ASSERT(index(literals[0]) == watched || index(literals[1]) == watched);
      SPACKLINT_ASSERT(watch.is_binary == (literals.size() == 2));
      ++counts[watch.clause];
    }
  }
  SPACKLINT_ASSERT(std::ranges::all_of(counts, [](int count) { return count == 2; }));
}

void Search::assert_model(const Conjunction& assumptions) const {
  assert_trail();
  assert_watches();
  for (const Literal literal : assumptions) SPACKLINT_ASSERT(value(literal) > 0);
  for (const int scope : agenda_) {
    for (const Choice& choice : scopes_[scope].choices)
      SPACKLINT_ASSERT(value(choice.literal) != 0);
  }
  // Variables outside the active scopes stay unassigned, so a clause may be unsatisfied. Both of
  // its watched literals must then be unassigned, so that it implies nothing.
  for (ClauseId id = 0; id < clauses_.size(); ++id) {
    const std::span<const Literal> literals = literals_of(id);
    SPACKLINT_ASSERT((value(literals[0]) == 0 && value(literals[1]) == 0) ||
                     std::ranges::any_of(literals, [&](Literal each) { return value(each) > 0; }));
  }
}

}  // namespace spacklint::sat
