#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "lint/logic/cnf.h"

namespace spacklint::solve {

using logic::Answer;
using logic::kTrue;
using logic::Literal;
using Conjunction = std::vector<Literal>;

/// A SAT solver that learns from conflicts, for a formula that grows while it is solved.
///
/// It stands beside CaDiCaL because a graph holds few of a repository's packages: it decides only
/// the choices of the scopes that are switched on, and takes each other open variable as false.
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

  struct Clause {
    std::span<const Literal> literals;
    int cause = kNoCause;
  };
  static constexpr int kNoCause = logic::Cnf::kNoCause;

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

  /// After `Possible`: the model.
  bool holds(Literal literal) const {
    return literal > 0 ? value(literal) > 0 : value(literal) >= 0;
  }
  const std::vector<int>& open_scopes() const { return agenda_; }
  /// After `Impossible`: clauses, as they were added, that contradict the assumptions.
  std::vector<Clause> core() const;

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
  /// The next choice to look at.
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
  /// 0 if every choice is made.
  Literal next_choice();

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
  std::vector<std::vector<Watch>> watches_;
  std::vector<Variable> variables_;
  std::vector<Scope> scopes_;
  std::vector<Literal> trail_;
  std::size_t propagated_ = 0;
  std::vector<Level> levels_;
  /// The scopes that are on, in the order in which they were switched on.
  std::vector<int> agenda_;
  Conjunction wishes_;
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

}  // namespace spacklint::solve
