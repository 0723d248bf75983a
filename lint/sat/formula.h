#pragma once

#include <initializer_list>
#include <memory_resource>
#include <span>

#include "lint/base/flat_map.h"
#include "lint/sat/search.h"

namespace spacklint::sat {

/// A Search, and the means to build its clauses.
class Formula {
 public:
  explicit Formula(Search::Theory& theory) : search(theory) {}

  Search search;

  Literal fresh() { return search.fresh(); }
  bool holds(Literal literal) const { return search.holds(literal); }

  /// Returns the number of a new cause. Its clauses count only while `active` holds.
  int add_cause(Literal active);

  /// If all of `conditions` hold, one of `outcomes` does.
  void require(std::span<const Literal> conditions, std::span<const Literal> outcomes,
               int cause = kNoCause);
  void require(std::initializer_list<Literal> conditions, std::initializer_list<Literal> outcomes,
               int cause = kNoCause) {
    require(std::span(conditions), std::span(outcomes), cause);
  }
  /// If `condition` holds, at most one of `choices` does.
  void at_most_one(Literal condition, std::span<const Literal> choices, int cause = kNoCause);
  /// Whether this is the first call with these literals.
  bool is_first(Literals literals);

  /// A literal that is true exactly when all of them are, or when any is. It is open, and so taken
  /// as false, while that hangs on open variables.
  Literal all_of(Conjunction literals) { return gate(std::move(literals), 1); }
  Literal any_of(Literals literals) { return gate(std::move(literals), -1); }

 private:
  /// `sign` is 1 for a conjunction, and -1 for a disjunction.
  Literal gate(Literals inputs, int sign);
  /// The value that is kept for these literals, which is 0 at first.
  Literal& kept_for(const Literals& key);

  /// By cause.
  std::vector<Literal> switches_;
  /// By the bytes of some literals. A gate's are its sorted inputs and its sign, and those of
  /// `is_first` end in a 0.
  NameTable<Literal> kept_;
  std::pmr::monotonic_buffer_resource keys_;
};

}  // namespace spacklint::sat
