#pragma once

#include <algorithm>
#include <cadical.hpp>
#include <cstdint>
#include <set>
#include <span>
#include <stdexcept>
#include <utility>
#include <vector>

#include "lint/sat/core_finder.h"
#include "lint/sat/search.h"

/// Reads bytes as a series of calls to our solvers, and compares each answer with CaDiCaL's. The
/// fuzzer and a seeded test share it. A wrong answer throws std::logic_error.
namespace spacklint::solver_trial {

using sat::Answer;
using sat::kTrue;
using sat::Literal;
using Literals = std::vector<Literal>;

/// How many answers were checked.
struct Tally {
  int possible = 0;
  int impossible = 0;
  int undecided = 0;

  void add(Answer answer) {
    ++(answer == Answer::Possible     ? possible
       : answer == Answer::Impossible ? impossible
                                      : undecided);
  }
};

inline void expect(bool holds, const char* what) {
  if (!holds) throw std::logic_error(what);
}

class Dice {
 public:
  explicit Dice(std::span<const std::uint8_t> bytes) : rest_(bytes) {}

  bool is_spent() const { return rest_.empty(); }
  /// Takes the next byte as a number below `count`. Returns 0 once the bytes are used up.
  int below(int count) {
    return is_spent() ? 0 : std::exchange(rest_, rest_.subspan(1))[0] % count;
  }
  /// A random literal, which is occasionally the constant true or false.
  Literal literal(int last_variable) {
    const int roll = below(256);
    const int variable = roll >= 254 ? kTrue : kTrue + 1 + roll / 2 % (last_variable - kTrue);
    return roll % 2 == 0 ? variable : -variable;
  }
  /// At most `count` random literals, without repeats.
  Literals literals(int count, int last_variable) {
    Literals all;
    for (; count > 0; --count) {
      const Literal next = literal(last_variable);
      if (std::ranges::count(all, next) == 0) all.push_back(next);
    }
    return all;
  }
  /// A random clause. Most clauses are short, as those of a package graph are, and a few are empty.
  Literals clause(int last_variable) {
    const int roll = below(256);
    return literals(roll == 255   ? 0
                    : roll >= 232 ? 1
                    : roll >= 208 ? 5
                                  : 2 + roll % 2,
                    last_variable);
  }

 private:
  std::span<const std::uint8_t> rest_;
};

constexpr int kMostVariables = 40;

/// The reference solver, CaDiCaL. Its clauses are in numbered groups, and each query switches on
/// some of the groups.
class Oracle {
 public:
  /// No clause may have a variable above `last_variable`.
  explicit Oracle(int last_variable) : first_switch_(last_variable + 1) {
    sat_.set("quiet", 1);
    sat_.set("profile", 0);
    add(Literals{kTrue}, kAlways);
  }

  static constexpr int kAlways = sat::kNoCause;

  void add(std::span<const Literal> clause, int group) {
    for (const Literal literal : clause) sat_.add(literal);
    if (group != kAlways) sat_.add(-(first_switch_ + group));
    sat_.add(0);
  }

  bool allows(std::span<const Literal> assumptions, const std::vector<int>& groups) {
    constexpr int kSatisfiable = 10;
    for (const Literal literal : assumptions) sat_.assume(literal);
    for (const int group : groups) sat_.assume(first_switch_ + group);
    return sat_.solve() == kSatisfiable;
  }

 private:
  CaDiCaL::Solver sat_;
  int first_switch_;
};

/// Tests `sat::Search` on a formula that grows between searches and during them, as the formula of
/// a package graph does.
class SearchTrial : sat::Search::Theory {
 public:
  SearchTrial(std::span<const std::uint8_t> bytes, Tally& tally) : dice_(bytes), tally_(tally) {}

  void run() {
    add_scope(kTrue);
    add_variable(0);
    for (int count = dice_.below(20); count > 0; --count) add_variable(0);
    while (!dice_.is_spent()) {
      if (dice_.below(4) == 0) {
        ask();
      } else {
        grow(dice_.below(static_cast<int>(scopes_.size())));
      }
    }
    ask();
  }

 private:
  struct Scope {
    Literal on;
    std::set<Literal> chosen_variables{};
    bool was_opened = false;
  };

  void add_scope(Literal on) {
    expect(search_.add_scope(on) == std::ssize(scopes_), "scopes are numbered in order");
    scopes_.push_back({on});
  }

  void add_choice(int scope, Literal literal) {
    search_.add_choice(scope, dice_.below(3), literal);
    scopes_[scope].chosen_variables.insert(std::abs(literal));
  }

  void add_variable(int scope) {
    if (last_variable_ == kMostVariables) return;
    last_variable_ = search_.fresh();
    const int roll = dice_.below(16);
    if (roll % 4 == 3) add_scope(last_variable_);
    if (roll < 12) add_choice(scope, roll % 2 == 0 ? last_variable_ : -last_variable_);
  }

  /// Adds the clause to the search and to the oracle, with its index as its cause.
  void add_clause(const Literals& clause) {
    const auto number = static_cast<int>(clauses_.size());
    search_.add_clause(clause, number);
    oracle_.add(clause, number);
    clauses_.push_back(clause);
    numbers_.push_back(number);
  }

  void grow(int scope) {
    const int roll = dice_.below(8);
    if (roll == 0) return add_variable(scope);
    if (roll == 1) return add_choice(scope, dice_.literal(last_variable_));
    if (roll < 5) return held_back_.push_back(dice_.clause(last_variable_));
    add_clause(dice_.clause(last_variable_));
  }

  void open_scope(int scope) override {
    expect(!std::exchange(scopes_[scope].was_opened, true), "a scope is opened once");
    for (int count = dice_.below(5); count > 0; --count) grow(scope);
  }

  bool is_met(const Literals& clause) const {
    return std::ranges::any_of(clause, [&](Literal literal) { return search_.holds(literal); });
  }

  bool is_chosen(Literal variable) const {
    return std::ranges::any_of(search_.open_scopes(), [&](int scope) {
      return scopes_[scope].chosen_variables.contains(variable);
    });
  }

  void check_model() override {
    // A search may leave a clause unsatisfied if two of its variables are unassigned. Those
    // variables become choices here, so that the final model has to satisfy every clause.
    std::set<Literal> open;
    for (const Literals& clause : clauses_) {
      if (is_met(clause)) continue;
      const auto may_be_open = [&](Literal literal) { return literal > 0 && !is_chosen(literal); };
      expect(std::ranges::count_if(clause, may_be_open) >= 2, "no clause is false or unit");
      std::ranges::copy_if(clause, std::inserter(open, open.end()), may_be_open);
    }
    for (const Literal variable : open) add_choice(0, dice_.below(2) == 0 ? variable : -variable);
    for (Literals& clause : std::exchange(held_back_, {})) {
      if (is_met(clause) && dice_.below(4) != 3) {
        held_back_.push_back(std::move(clause));
      } else {
        add_clause(clause);
      }
    }
  }

  void ask() {
    constexpr std::size_t kAmple = 100'000'000;
    // Keep some of the last assumptions, because a search reuses what it derived from those that it
    // shares with the previous search.
    assumptions_.resize(std::min<std::size_t>(assumptions_.size(), dice_.below(4)));
    std::ranges::copy(dice_.literals(dice_.below(4), last_variable_),
                      std::back_inserter(assumptions_));
    const Literals& assumptions = assumptions_;
    const Literals wishes = dice_.literals(dice_.below(4), last_variable_);
    const std::size_t budget = dice_.below(4) == 3 ? dice_.below(256) : kAmple;
    const Answer answer =
        search_.solve(sat::Conjunction(assumptions), budget, sat::Conjunction(wishes));
    tally_.add(answer);
    if (answer == Answer::Undecided) return expect(budget != kAmple, "an ample budget suffices");
    expect((answer == Answer::Possible) == oracle_.allows(assumptions, numbers_),
           "the verdict is CaDiCaL's");
    if (answer == Answer::Impossible) return check_core(assumptions);
    check_last_model(assumptions);
    if (wishes.empty() || search_.holds(wishes[0])) return;
    Literals wished = assumptions;
    wished.push_back(wishes[0]);
    expect(!oracle_.allows(wished, numbers_), "the first wish is met if it can be");
  }

  void check_last_model(const Literals& assumptions) const {
    const auto is_met_here = [&](const Literals& clause) { return is_met(clause); };
    expect(
        std::ranges::all_of(clauses_, is_met_here) && std::ranges::all_of(held_back_, is_met_here),
        "the model meets every clause");
    for (const Literal literal : assumptions)
      expect(search_.holds(literal), "the model meets the assumptions");
    for (int scope = 0; scope < std::ssize(scopes_); ++scope) {
      const bool is_on = search_.holds(scopes_[scope].on);
      expect(std::ranges::count(search_.open_scopes(), scope) == (is_on ? 1 : 0) &&
                 (!is_on || scopes_[scope].was_opened),
             "the open scopes are those that are on");
    }
  }

  void check_core(const Literals& assumptions) {
    std::vector<int> core;
    for (const auto& [literals, cause] : search_.core()) {
      expect(cause >= 0 && cause < std::ssize(clauses_), "a core has only added clauses");
      Literals padded = clauses_[cause];
      padded.resize(std::max<std::size_t>(padded.size(), 2), -kTrue);
      expect(std::ranges::is_permutation(literals, padded), "a core's clauses are as added");
      core.push_back(cause);
    }
    expect(!oracle_.allows(assumptions, core), "the core contradicts the assumptions");
  }

  Dice dice_;
  Tally& tally_;
  sat::Search search_{*this};
  Oracle oracle_{kMostVariables};
  int last_variable_ = kTrue;
  std::vector<Scope> scopes_;
  std::vector<Literals> clauses_;
  std::vector<int> numbers_;
  Literals assumptions_;
  /// Clauses that the search does not have yet. Each is added when a model violates it, or earlier.
  std::vector<Literals> held_back_;
};

/// Puts many questions to `solve_near`, adds clauses between them, and has some refutations
/// explained.
class NearTrial : sat::Search::Theory {
 public:
  NearTrial(std::span<const std::uint8_t> bytes, Tally& tally) : dice_(bytes), tally_(tally) {}

  void run() {
    for (int count = 1 + dice_.below(kMostVariables - 1); count > 0; --count)
      last_variable_ = search_.fresh();
    for (int count = dice_.below(64); count > 0; --count) add_clause();
    Literals goal;
    do {
      if (dice_.below(8) == 0) add_clause();
      goal.resize(std::min<std::size_t>(goal.size(), dice_.below(4)));
      std::ranges::copy(dice_.literals(dice_.below(4), last_variable_), std::back_inserter(goal));
      const bool is_ample = dice_.below(8) != 7;
      const Answer answer =
          search_.solve_near(sat::Conjunction(goal), is_ample ? kAmple : dice_.below(64));
      tally_.add(answer);
      expect(answer == Answer::Undecided
                 ? !is_ample
                 : (answer == Answer::Possible) == oracle_.allows(goal, causes_),
             "the verdict is CaDiCaL's");
      if (answer == Answer::Impossible && dice_.below(4) == 0) check_explanation(goal);
    } while (!dice_.is_spent());
  }

 private:
  static constexpr std::size_t kAmple = 100'000'000;

  void open_scope(int /*scope*/) override {}
  void check_model() override {}

  void add_clause() {
    const Literals clause = dice_.clause(last_variable_);
    const int cause = dice_.below(static_cast<int>(causes_.size()) + 1) - 1;
    search_.add_clause(clause, cause);
    oracle_.add(clause, cause);
  }

  void check_explanation(const Literals& goal) {
    const auto core =
        sat::CoreFinder(search_.clauses(), kAmple).explain(sat::Conjunction(goal), causes_);
    expect(core && !oracle_.allows(goal, *core), "an explanation rules the goal out");
    for (const int cause : core.value_or(causes_)) {
      std::vector<int> fewer = core.value_or(causes_);
      std::erase(fewer, cause);
      expect(oracle_.allows(goal, fewer), "an explanation is minimal");
    }
  }

  Dice dice_;
  Tally& tally_;
  sat::Search search_{*this};
  Oracle oracle_{kMostVariables};
  int last_variable_ = kTrue;
  const std::vector<int> causes_ = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9};
};

}  // namespace spacklint::solver_trial
