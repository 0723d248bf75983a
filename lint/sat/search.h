#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "lint/sat/literal.h"

namespace spacklint::sat {

/// A SAT solver that learns from conflicts, for a formula that grows while it is solved.
///
/// It exists beside CaDiCaL because CaDiCaL gives every variable a value in every search, and
/// spacklint asks a great many easy questions of large formulas. A scope is a group of decision
/// literals, called choices, that one variable switches on. `solve` decides only the choices of the
/// scopes that are on, and takes every other unassigned variable as false. `solve_near` decides
/// only what it must to get from the last model to the next. With the same clauses, CaDiCaL takes
/// over 2.5 times as long for the first 10,000 searches of `--select graph` as that whole run does.
class Search {
 public:
  /// The callbacks through which the caller extends the formula during a search. Both may add
  /// variables and clauses.
  class Theory {
   public:
    virtual ~Theory() = default;
    /// Called when `scope` is switched on for the first time.
    virtual void open_scope(int scope) = 0;
    /// Called when every choice is decided. The model is accepted unless this adds a clause or a
    /// choice.
    virtual void check_model() = 0;
  };

  explicit Search(Theory& theory);

  Literal fresh();
  /// Adds a scope, which is a group of decision literals that are decided only while the variable
  /// `on` is true. Returns its number, counted from 0. No search may have made `on` true yet.
  int add_scope(Literal on);
  /// Adds a decision to `scope`: when the search reaches that scope, it makes `literal` true if it
  /// is still unassigned. Choices of lower rank are decided first.
  void add_choice(int scope, int rank, Literal literal);
  /// No literal may stand twice in `literals`.
  void add_clause(std::span<const Literal> literals, int cause);

  /// Searches for a model in which `assumptions` hold. `budget` counts assignments and visits to
  /// clauses, and not time, so that every machine gives the same answer. `wishes` are literals that
  /// are tried as true before the choices of the scopes.
  Answer solve(const Conjunction& assumptions, std::size_t budget, Conjunction wishes = {});

  /// Decides whether `assumptions` can hold. It starts from the last model that it found, and
  /// changes only the variables that the assumptions or an unsatisfied clause call for. Use it only
  /// if `add_scope` was never called, and do not read the model afterwards.
  Answer solve_near(const Conjunction& assumptions, std::size_t budget);
  /// The steps that the last search took.
  std::size_t work() const { return work_; }

  /// Whether `literal` is true in the model, after `solve` answered `Possible`. An unassigned
  /// variable counts as false.
  bool holds(Literal literal) const {
    return literal > 0 ? value(literal) > 0 : value(literal) >= 0;
  }
  const std::vector<int>& open_scopes() const { return agenda_; }
  /// An unsatisfiable core, after the answer `Impossible`: original clauses, and no learnt ones,
  /// that together contradict the assumptions.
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
    /// For a learnt clause, the range of `premises_` that lists the clauses that it was derived
    /// from.
    std::uint32_t premises_begin = 0;
    std::uint32_t premises_end = 0;
  };
  struct Watch {
    /// The blocking literal: another literal of the clause. If it is true, the clause need not be
    /// read.
    Literal other = 0;
    ClauseId clause : 31;
    bool is_binary : 1;
  };
  struct Variable {
    ClauseId reason = kNone;
    int level = 0;
    int scope = -1;
    bool is_seen = false;
    /// The variable's value in the last model that `solve_near` found.
    bool was_true = false;
    /// How often the variable took part in recent conflicts.
    std::uint16_t activity = 0;
  };

  /// A node of the linked list of the clauses that contain one literal.
  struct Occurrence {
    ClauseId clause;
    std::uint32_t next;
  };
  /// A clause that implied its literal at a higher decision level than necessary, because it was
  /// added late. After backtracking, that literal may have to be assigned again.
  struct Late {
    ClauseId clause;
    Literal implied;
    /// The decision level from which all of the clause's literals but `implied` are false.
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
  /// Where the search for the next decision resumes. `solve_near` reuses the fields: `wish` is an
  /// index into `unmet_`, `scope` is one into the trail, and `choice` is one more than an index
  /// into `occurrences_`.
  struct Cursor {
    std::size_t wish = 0;
    std::size_t scope = 0;
    std::size_t choice = 0;
  };
  /// The solver's state just before a decision, which backtracking restores.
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
  /// `attach`, `visit_watches`, `propagate` and `learn_from` each return a conflicting clause,
  /// whose literals are all false, or `kNone` if they meet no conflict.
  ClauseId attach(ClauseId id);
  ClauseId visit_watches(Literal falsified);
  ClauseId propagate();
  /// Learns a clause from `conflict`, and backjumps. `conflict` must have a literal of the current
  /// decision level.
  ClauseId learn_from(ClauseId conflict);
  /// Learns clauses and backtracks until no conflict is left, or until a clause is false at level
  /// 0, which makes the formula unsatisfiable.
  void recover_from(ClauseId conflict);
  /// The main loop of the search. After the assumptions, `next()` gives each decision literal, or 0
  /// when the model is complete.
  template <typename Next>
  Answer run(const Conjunction& assumptions, std::size_t budget, Next next);
  /// Undoes all decisions. From then on, the variables that were in most conflicts are decided
  /// first.
  void restart();
  /// The next unassigned wish or choice to decide, or 0 if all are assigned.
  Literal next_choice();
  /// The next decision of `solve_near`: a literal of a clause that is not satisfied by the trail
  /// together with the last model's values for the other variables. It is 0 if no such clause is
  /// left.
  Literal next_repair();
  Literal repair_for(ClauseId id);
  bool held_before(Literal literal) const { return variable(literal).was_true == (literal > 0); }

  bool knows(Literal literal) const;
  /// Whether every literal of the clause is false, other than `spared`.
  bool is_false(ClauseId id, Literal spared = 0) const;
  /// Whether the slow assertions should check the result of this search.
  bool is_check_due();
  /// Each `assert_` function checks invariants in a pass over a whole structure, and so is slow.
  void assert_trail() const;
  void assert_watches() const;
  void assert_model(const Conjunction& assumptions) const;

  Theory& theory_;
  std::vector<Literal> literals_;
  std::vector<Stored> clauses_;
  std::vector<ClauseId> premises_;
  /// The first clause that has no watched literals yet. The clauses after it also wait to be
  /// attached.
  ClauseId first_unattached_ = 0;
  std::vector<Late> late_;
  /// The value of each literal, at its `index`: 1 for true, -1 for false, 0 for unassigned.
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
  /// The literals that are decided first, since `restart` found their variables in most conflicts.
  Literals focus_;

  /// For `solve_near`: the head of each literal's list in `occurrences_`, at the literal's `index`.
  /// A link is a position plus one, so 0 ends a list.
  std::vector<std::uint32_t> first_occurrences_;
  std::vector<Occurrence> occurrences_;
  ClauseId first_unlisted_ = 0;
  /// The clauses that were added after the last model was found, and that it does not satisfy.
  std::vector<ClauseId> unmet_;
  /// The length of the first part of the trail that is known to agree with the last model.
  std::size_t settled_ = 0;
  Cursor cursor_;
  /// Whether choices were added during this search. They may lie at places that the cursor has
  /// passed.
  bool has_new_choices_ = false;
  /// The steps that searches have taken since the slow assertions last checked a result.
  std::uint32_t unchecked_work_ = 0;
  std::size_t work_ = 0;
  /// After the answer `Impossible`, the assumption that was found to be false. It is 0 if a clause
  /// was found to be false instead.
  Literal refuted_assumption_ = 0;
  /// After the answer `Impossible`, the clause that was found to be false, if `refuted_assumption_`
  /// is 0.
  ClauseId refuted_clause_ = kNone;
};

}  // namespace spacklint::sat
