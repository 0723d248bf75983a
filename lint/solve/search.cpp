#include "lint/solve/search.h"

#include <algorithm>
#include <limits>
#include <utility>

namespace spacklint::solve {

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
  variable(on).scope = static_cast<int>(scopes_.size());
  scopes_.emplace_back();
  return variable(on).scope;
}

void Search::add_choice(int scope, int rank, Literal literal) {
  std::vector<Choice>& choices = scopes_[scope].choices;
  choices.insert(std::ranges::upper_bound(choices, rank, {}, &Choice::rank), {rank, literal});
  has_new_choices_ = true;
}

Search::ClauseId Search::store(std::span<const Literal> literals, int cause) {
  const std::size_t begin = literals_.size();
  literals_.insert(literals_.end(), literals.begin(), literals.end());
  // Every clause has two literals to watch.
  literals_.resize(std::max(literals_.size(), begin + 2), -kTrue);
  clauses_.push_back({static_cast<std::uint32_t>(begin),
                      static_cast<std::uint32_t>(literals_.size() - begin), cause});
  work_ += literals.size();
  return static_cast<ClauseId>(clauses_.size()) - 1;
}

void Search::add_clause(std::span<const Literal> literals, int cause) { store(literals, cause); }

void Search::assign(Literal literal, ClauseId reason) {
  values_[index(literal)] = 1;
  values_[index(-literal)] = -1;
  variable(literal).reason = reason;
  variable(literal).level = level();
  trail_.push_back(literal);
}

void Search::decide(Literal literal) {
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
  levels_.resize(to_level);
  work_ += late_.size();
  // Only its level tells whether a late clause still implies its literal. The values do not: an
  // earlier clause in this loop may make one of its literals false again while others stay open.
  std::erase_if(late_, [&](const Late& late) {
    if (late.level <= to_level && value(late.implied) == 0) assign(late.implied, late.clause);
    return late.level >= to_level;
  });
}

Search::ClauseId Search::attach(ClauseId id) {
  const std::span<Literal> literals = literals_of(id);
  // The two to watch are those that stay true or open the longest when decisions are undone.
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
  std::vector<Watch>& watches = watches_[index(falsified)];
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
      // A learnt clause is attached when it is made.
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
  // Resolves the conflict with reasons until one literal of the last level is left.
  const auto premises_begin = static_cast<std::uint32_t>(premises_.size());
  std::vector<Literal> learnt;
  auto next = trail_.rbegin();
  int unresolved = 0;
  Literal resolved = 0;
  for (ClauseId clause = conflict;; clause = variable(resolved).reason) {
    premises_.push_back(clause);
    work_ += clauses_[clause].size;
    for (const Literal literal : literals_of(clause)) {
      Variable& each = variable(literal);
      if (literal == resolved || each.level == 0 || std::exchange(each.is_seen, true)) continue;
      if (each.level == level()) {
        ++unresolved;
      } else {
        learnt.push_back(literal);
      }
    }
    while (!variable(*next).is_seen) ++next;
    variable(resolved = *next).is_seen = false;
    if (--unresolved == 0) break;
  }

  // A literal whose reason holds only other literals of the clause adds nothing.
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
  // A late clause may have made the literal false again, which is a conflict at a lower level.
  return attach(id);
}

void Search::recover_from(ClauseId conflict) {
  for (; conflict != kNone; conflict = learn_from(conflict)) {
    int highest = 0;
    for (const Literal literal : literals_of(conflict))
      highest = std::max(highest, variable(literal).level);
    if (highest == 0) {
      refuted_clause_ = conflict;
      return;
    }
    backtrack(highest);
  }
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

Answer Search::solve(const Conjunction& assumptions, std::size_t budget, Conjunction wishes) {
  backtrack(0);
  wishes_ = std::move(wishes);
  cursor_ = {};
  has_new_choices_ = false;
  refuted_assumption_ = 0;
  for (work_ = 0; work_ < budget;) {
    if (refuted_clause_ != kNone) return Answer::Impossible;
    if (const ClauseId conflict = propagate(); conflict != kNone) {
      recover_from(conflict);
    } else if (levels_.size() < assumptions.size()) {
      if (value(assumptions[levels_.size()]) < 0) {
        refuted_assumption_ = assumptions[levels_.size()];
        return Answer::Impossible;
      }
      decide(assumptions[levels_.size()]);
    } else if (const Literal choice = next_choice(); choice != 0) {
      decide(choice);
    } else {
      work_ += trail_.size();
      theory_.check_model();
      if (first_unattached_ == clauses_.size() && next_choice() == 0) return Answer::Possible;
    }
  }
  return Answer::Undecided;
}

std::vector<Search::Clause> Search::core() const {
  std::vector<bool> is_visited(clauses_.size());
  std::vector<Clause> found;
  // A clause on the trail rests on all its false literals. One that went into a learnt clause rests
  // on those that are false for good, which the learnt clause leaves out.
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

}  // namespace spacklint::solve
