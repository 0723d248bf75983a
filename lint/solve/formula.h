#pragma once

#include <initializer_list>
#include <optional>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "lint/solve/cause.h"
#include "lint/solve/search.h"

namespace spacklint::solve {

/// The order in which the choices of one node are made.
enum class Rank : std::uint8_t { Slot, Version, Variant, Other, Last };

/// A Search, with the causes of its clauses and with gates to build them from.
class Formula {
 public:
  explicit Formula(Search::Theory& theory) : search(theory) {}

  Search search;

  Literal fresh() { return search.fresh(); }
  bool holds(Literal literal) const { return search.holds(literal); }
  /// A new variable of the scope, which is `preferred` unless something speaks against it.
  Literal choice(int scope, Rank rank, bool preferred);
  void prefer(int scope, Rank rank, Literal literal);

  /// Returns its number.
  int add_cause(const Cause& cause);
  const Cause& cause(int number) const { return causes_[number]; }

  /// If all of `conditions` hold, one of `outcomes` does.
  void require(std::span<const Literal> conditions, std::span<const Literal> outcomes,
               int cause = Search::kNoCause);
  void require(std::initializer_list<Literal> conditions, std::initializer_list<Literal> outcomes,
               int cause = Search::kNoCause) {
    require(std::span(conditions), std::span(outcomes), cause);
  }
  /// The same, unless that very clause was added in this way before.
  void require_once(const Conjunction& conditions, const std::vector<Literal>& outcomes,
                    const std::optional<Cause>& cause = std::nullopt);
  /// Whether this is the first call with these literals.
  bool is_first(const std::vector<Literal>& literals) {
    return met_.emplace(literals.begin(), literals.end()).second;
  }
  /// If `condition` holds, at most one of `choices` does.
  void at_most_one(Literal condition, std::span<const Literal> choices,
                   int cause = Search::kNoCause);

  /// A literal that is true exactly when all of them are, or when any is. It is open, and so taken
  /// as false, while that hangs on open variables.
  Literal all_of(Conjunction literals) { return gate(std::move(literals), 1); }
  Literal any_of(std::vector<Literal> literals) { return gate(std::move(literals), -1); }

 private:
  /// `sign` is 1 for a conjunction, and -1 for a disjunction.
  Literal gate(std::vector<Literal> inputs, int sign);

  std::vector<Cause> causes_;
  /// By the sorted inputs, and then the sign.
  std::unordered_map<std::u32string, Literal> gates_;
  std::unordered_set<std::u32string> met_;
  std::vector<Literal> clause_;
};

inline void append(Conjunction& all, const Conjunction& more) {
  all.insert(all.end(), more.begin(), more.end());
}

}  // namespace spacklint::solve
