#pragma once

#include <initializer_list>
#include <memory_resource>
#include <span>

#include "lint/base/flat_map.h"
#include "lint/sat/search.h"

namespace spacklint::sat {

/// A SAT solver (`Search`), with helpers that add implications and logic gates to it as clauses.
class Formula {
 public:
  explicit Formula(Search::Theory& theory) : search(theory) {}

  Search search;

  Literal fresh() { return search.fresh(); }
  bool holds(Literal literal) const { return search.holds(literal); }

  /// Returns the number of a new cause, which labels a group of clauses in unsatisfiable cores. The
  /// clauses of that cause apply only while `active` is true.
  int add_cause(Literal active);

  /// Adds the clause that if all of `conditions` hold, at least one of `outcomes` holds.
  void require(std::span<const Literal> conditions, std::span<const Literal> outcomes,
               int cause = kNoCause);
  void require(std::initializer_list<Literal> conditions, std::initializer_list<Literal> outcomes,
               int cause = kNoCause) {
    require(std::span(conditions), std::span(outcomes), cause);
  }
  /// Adds clauses so that if `condition` holds, at most one of `choices` holds.
  void at_most_one(Literal condition, std::span<const Literal> choices, int cause = kNoCause);
  /// Whether this is the first call with these literals in this order.
  bool is_first(Literals literals);

  /// Returns a literal that is true exactly when all of `literals` are. While its value depends on
  /// unassigned variables, the literal is unassigned too, and the model counts it as false.
  Literal all_of(Conjunction literals) { return gate(std::move(literals), 1); }
  /// Returns a literal that is true exactly when any of `literals` is. While its value depends on
  /// unassigned variables, the literal is unassigned too, and the model counts it as false.
  Literal any_of(Literals literals) { return gate(std::move(literals), -1); }

 private:
  /// The output literal of an AND gate over `inputs` if `sign` is 1, or of an OR gate if it is -1.
  Literal gate(Literals inputs, int sign);
  /// The entry of the memo table `kept_` for these literals. A new entry is 0.
  Literal& kept_for(const Literals& key);

  /// For each cause, the literal that enables its clauses.
  std::vector<Literal> switches_;
  /// The memo table of `gate` and `is_first`, keyed by the bytes of a list of literals. A gate's
  /// key is its sorted inputs followed by its sign, and a key of `is_first` ends in a 0.
  NameTable<Literal> kept_;
  std::pmr::monotonic_buffer_resource keys_;
};

}  // namespace spacklint::sat
