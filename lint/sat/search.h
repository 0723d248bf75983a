#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "lint/sat/literal.h"

namespace spacklint::sat {

/// A SAT solver that learns from conflicts, for a formula that grows while it is solved.
///
/// It stands beside CaDiCaL because CaDiCaL gives every variable a value in every search, and
/// spacklint asks a great many easy questions of large formulas. `solve` decides only the choices
/// of the scopes that are switched on, and takes each other open variable as false. `solve_near`
/// decides only what it must to get from the last model to the next. With the same clauses, CaDiCaL
/// takes over 2.5 times as long for the first 10,000 searches of `--select graph` as that whole run
/// does.
class Search {
 public:
  /// What makes the formula grow. Both members may add variables and clauses.
  class Theory {
   public:
    virtual ~Theory() = default;
    /// The scope is switched on for the first time.
    virtual void open_scope(int scope) = 0;
    /// Every choice is made. The model stands unless a clause or a choice is added.
    virtual void check_model() = 0;
  };

  explicit Search(Theory& theory);

  Literal fresh();
  /// A new scope, numbered from 0, that the variable `on` switches on. No search may have made
  /// `on` true yet.
  int add_scope(Literal on);
  /// Makes `literal` true if it is still open when its scope's turn comes. Low ranks go first.
  void add_choice(int scope, int rank, Literal literal);
  /// No literal may stand twice in `literals`.
  void add_clause(std::span<const Literal> literals, int cause);

  /// `budget` counts assignments and visits to clauses, so that every machine gives one answer.
  /// `wishes` are choices that come before those of the scopes.
  Answer solve(const Conjunction& assumptions, std::size_t budget, Conjunction wishes = {});

  /// The same for a formula without scopes, whose model does not matter. It starts from the last
  /// model that it found, and changes only the variables that the assumptions or an unmet clause
  /// call for.
  Answer solve_near(const Conjunction& assumptions, std::size_t budget);
  /// The steps that the last search took.
  std::size_t work() const { return work_; }

  /// After `solve` said `Possible`: the model.
  bool holds(Literal literal) const {
    return literal > 0 ? value(literal) > 0 : value(literal) >= 0;
  }
  const std::vector<int>& open_scopes() const { return agenda_; }
  /// After `Impossible`: clauses, as they were added, that contradict the assumptions.
  std::vector<Clause> core() const;
  /// Every clause that was added.
  std::vector<Clause> clauses() const;

 private:
  using ClauseId = std::uint32_t;
  static constexpr ClauseId kNone = ~ClauseId{0};

  struct Stored {
    std::uint32_t begin = 0;
    std::uint32_t size = 0;
    int cause = kNoCause;
    /// For a learnt clause, those that it follows from, in `premises_`.
    std::uint32_t premises_begin = 0;
    std::uint32_t premises_end = 0;
  };
  struct Watch {
    /// If it is true, the clause need not be read.
    Literal other = 0;
    ClauseId clause : 31;
    bool is_binary : 1;
  };
  struct Variable {
    ClauseId reason = kNone;
    int level = 0;
    int scope = -1;
    bool is_seen = false;
    /// Its value in the last model of `solve_near`.
    bool was_true = false;
    /// How often it was in a conflict lately.
    std::uint16_t activity = 0;
  };

  /// One link in the list of the clauses that have some literal.
  struct Occurrence {
    ClauseId clause;
    std::uint32_t next;
  };
  /// A clause that came too late to imply its literal at the level where it could have.
  struct Late {
    ClauseId clause;
    Literal implied;
    /// The other literals of the clause are false from this level on.
    int level;
  };
  struct Choice {
    int rank;
    Literal literal;
  };
  struct Scope {
    std::vector<Choice> choices;
    bool was_opened = false;
  };
  /// The next choice to look at. For `solve_near`, the three are the place in `unmet_`, the place
  /// on the trail, and one more than the place in `occurrences_`.
  struct Cursor {
    std::size_t wish = 0;
    std::size_t scope = 0;
    std::size_t choice = 0;
  };
  /// The state before a decision.
  struct Level {
    std::size_t trail_size;
    std::size_t agenda_size;
    Cursor cursor;
  };

  static std::size_t index(Literal literal) {
    return literal > 0 ? 2 * static_cast<std::size_t>(literal)
                       : 2 * static_cast<std::size_t>(-literal) + 1;
  }
  int value(Literal literal) const { return values_[index(literal)]; }
  Variable& variable(Literal literal) { return variables_[index(literal) / 2]; }
  const Variable& variable(Literal literal) const { return variables_[index(literal) / 2]; }
  int level() const { return static_cast<int>(levels_.size()); }
  std::span<Literal> literals_of(ClauseId id) {
    return {&literals_[clauses_[id].begin], clauses_[id].size};
  }
  std::span<const Literal> literals_of(ClauseId id) const {
    return {&literals_[clauses_[id].begin], clauses_[id].size};
  }

  ClauseId store(std::span<const Literal> literals, int cause);
  void assign(Literal literal, ClauseId reason);
  void decide(Literal literal);
  void backtrack(int to_level);
  /// These four return a clause that is false, or `kNone`.
  ClauseId attach(ClauseId id);
  ClauseId visit_watches(Literal falsified);
  ClauseId propagate();
  /// `conflict` has a literal of the last level.
  ClauseId learn_from(ClauseId conflict);
  /// Undoes decisions until no clause is known to be false, or until one is false for good.
  void recover_from(ClauseId conflict);
  /// Runs the search, with `next()` for each decision after the assumptions. That gives 0 at a
  /// model.
  template <typename Next>
  Answer run(const Conjunction& assumptions, std::size_t budget, Next next);
  /// Starts over, and from now on decides first the variables that were in most conflicts.
  void restart();
  /// 0 if every choice is made.
  Literal next_choice();
  /// A literal that meets a clause which the trail and the last model leave unmet; 0 if there is
  /// none.
  Literal next_repair();
  Literal repair_for(ClauseId id);
  bool held_before(Literal literal) const { return variable(literal).was_true == (literal > 0); }

  bool knows(Literal literal) const;
  /// Whether every literal of the clause is false, other than `spared`.
  bool is_false(ClauseId id, Literal spared = 0) const;
  /// Whether the slow assertions check this search's result.
  bool is_check_due();
  /// Each of these asserts invariants in a pass over a whole structure.
  void assert_trail() const;
  void assert_watches() const;
  void assert_model(const Conjunction& assumptions) const;

  Theory& theory_;
  std::vector<Literal> literals_;
  std::vector<Stored> clauses_;
  std::vector<ClauseId> premises_;
  /// The clauses from this one on have no watches yet.
  ClauseId first_unattached_ = 0;
  std::vector<Late> late_;
  /// By `index`: 1 for true, -1 for false, 0 for open.
  std::vector<std::int8_t> values_;
  std::vector<SmallVector<Watch, 2>> watches_;
  std::vector<Variable> variables_;
  std::vector<Scope> scopes_;
  std::vector<Literal> trail_;
  std::size_t propagated_ = 0;
  std::vector<Level> levels_;
  /// The scopes that are on, in the order in which they were switched on.
  std::vector<int> agenda_;
  /// The assumptions of the last search, which are the decisions of the first levels.
  Conjunction assumed_;
  Conjunction wishes_;
  /// The variables that `restart` has put first.
  Literals focus_;

  /// For `solve_near`: the clauses of each literal by its `index`, as lists that end in 0.
  std::vector<std::uint32_t> first_occurrences_;
  std::vector<Occurrence> occurrences_;
  ClauseId first_unlisted_ = 0;
  /// The clauses that the last model does not meet, since they came after it.
  std::vector<ClauseId> unmet_;
  /// So much of the trail agrees with the last model.
  std::size_t settled_ = 0;
  Cursor cursor_;
  /// Choices were added during this search, perhaps behind the cursor.
  bool has_new_choices_ = false;
  /// The work of the searches since the last whose result was checked.
  std::uint32_t unchecked_work_ = 0;
  std::size_t work_ = 0;
  /// What is false after `Impossible`: an assumption, or the literals of `refuted_clause_`.
  Literal refuted_assumption_ = 0;
  ClauseId refuted_clause_ = kNone;
};

}  // namespace spacklint::sat
