#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "lint/base/small_vector.h"
#include "lint/recipe/recipe.h"

namespace spacklint::logic {

/// A variable's number, negative for its negation.
using Literal = int;
constexpr Literal kTrue = 1;
/// Literals that all hold.
using Conjunction = SmallVector<Literal, 8>;

enum class Answer : std::uint8_t { Possible, Impossible, Undecided };

/// The kinds of constraint, as bits. A question says which of them count.
enum Layer : std::uint8_t {
  /// The package's variants: when they exist, and which values they take.
  kDefinitions = 1,
  /// Its `conflicts` and `requires`.
  kLimits = 2,
  kDependsOn = 4,
  /// The variants, `conflicts` and `requires` of its dependencies.
  kDependencyLimits = 8,
  /// That each package is at a version that its recipe declares.
  kDeclaredVersions = 16,
  kEveryLayer = 31,
};
using Layers = unsigned;

/// What some clauses stand for.
struct Cause {
  Layer layer = kLimits;
  const PackageFacts* recipe = nullptr;
  /// Null for declared versions. For a variant, its last definition.
  const Directive* directive = nullptr;
  /// Set if it is a variant's definitions.
  std::string_view variant;

  /// `directive`, or every definition of the variant.
  std::vector<const Directive*> directives() const;
};

/// A formula in conjunctive normal form, whose clauses know their causes.
class Cnf {
 public:
  /// For clauses that hold whatever a recipe says.
  static constexpr int kNoCause = -1;

  Literal fresh() { return ++variable_count_; }
  /// Whether each of `literals` is of a variable that this formula has.
  bool knows(std::span<const Literal> literals) const;
  /// Returns its number.
  int add_cause(const Cause& cause);

  /// If all of `conditions` hold, one of `outcomes` does.
  void require(std::span<const Literal> conditions, std::span<const Literal> outcomes,
               int cause = kNoCause);
  void require(std::initializer_list<Literal> conditions, std::initializer_list<Literal> outcomes,
               int cause = kNoCause) {
    require(std::span(conditions), std::span(outcomes), cause);
  }
  /// If `condition` holds, at most one of `choices` does.
  void at_most_one(Literal condition, std::span<const Literal> choices, int cause = kNoCause);

  /// A literal that is true exactly when all of them are, or when any is.
  Literal all_of(std::span<const Literal> literals) { return gate(literals, 1); }
  Literal all_of(std::initializer_list<Literal> literals) { return gate(literals, 1); }
  Literal any_of(std::span<const Literal> literals) { return -gate(literals, -1); }
  Literal any_of(std::initializer_list<Literal> literals) { return -gate(literals, -1); }

  int variable_count() const { return variable_count_; }
  const std::vector<Cause>& causes() const { return causes_; }
  /// The clauses in a row, each ended by 0.
  std::span<const Literal> literals() const { return literals_; }
  std::span<const int> clause_causes() const { return clause_causes_; }

 private:
  /// `all_of` the inputs, each times `sign`.
  Literal gate(std::span<const Literal> inputs, int sign);

  int variable_count_ = kTrue;
  SmallVector<Literal, 256> literals_ = {kTrue, 0};
  SmallVector<int, 64> clause_causes_ = {kNoCause};
  std::vector<Cause> causes_;
};

}  // namespace spacklint::logic
