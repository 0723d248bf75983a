#include "lint/sat/search.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>
#include <utility>

namespace spacklint::sat {
namespace {

using Clauses = std::vector<std::vector<Literal>>;
constexpr int kVariables = 9;
constexpr Literal kFirstVariable = kTrue + 1;

/// A theory that adds each clause only once a model violates it, as the checks of a package graph
/// do.
struct LateClauses : Search::Theory {
  void open_scope(int /*scope*/) override {}
  void check_model() override {
    std::erase_if(waiting, [&](const std::vector<Literal>& clause) {
      if (std::ranges::any_of(clause, [&](Literal each) { return search.holds(each); }))
        return false;
      search.add_clause(clause, sat::kNoCause);
      return true;
    });
  }

  Search search{*this};
  Clauses waiting;
};

bool has_model(Clauses clauses, const Conjunction& assumptions) {
  for (const Literal literal : assumptions) clauses.push_back({literal});
  for (unsigned bits = 0; bits < 1U << kVariables; ++bits) {
    const auto holds = [&](Literal literal) {
      return ((bits * 2 + 1) >> (std::abs(literal) - kTrue) & 1U) == (literal > 0 ? 1U : 0U);
    };
    if (std::ranges::all_of(clauses,
                            [&](const auto& each) { return std::ranges::any_of(each, holds); }))
      return true;
  }
  return false;
}

std::vector<Literal> random_literals(std::mt19937& random, std::size_t count) {
  std::vector<Literal> literals;
  while (literals.size() < count) {
    const Literal variable = kFirstVariable + static_cast<int>(random() % kVariables);
    if (std::ranges::none_of(literals, [&](Literal each) { return std::abs(each) == variable; }))
      literals.push_back(random() % 2 == 0 ? variable : -variable);
  }
  return literals;
}

TEST(Search, AgreesWithEnumerationAndItsCoresAreProofs) {
  int refuted = 0;
  for (unsigned seed = 0; seed < 200; ++seed) {
    std::mt19937 random(seed);
    LateClauses theory;
    Search& search = theory.search;
    const int scope = search.add_scope(kTrue);
    for (int i = 0; i < kVariables; ++i) search.add_choice(scope, 0, search.fresh());
    Clauses all;
    for (int round = 0; round < 6; ++round) {
      for (int i = 0; i < 5; ++i) {
        all.push_back(random_literals(random, 2 + random() % 2));
        if (i % 2 == 0) search.add_clause(all.back(), sat::kNoCause);
        if (i % 2 != 0) theory.waiting.push_back(all.back());
      }
      const Conjunction assumptions(random_literals(random, random() % 3));
      const Answer answer =
          search.solve(assumptions, 100'000, Conjunction(random_literals(random, 2)));
      ASSERT_EQ(answer, has_model(all, assumptions) ? Answer::Possible : Answer::Impossible)
          << seed;
      if (answer == Answer::Possible) continue;
      ++refuted;
      Clauses core;
      for (const sat::Clause& clause : search.core())
        core.emplace_back(clause.literals.begin(), clause.literals.end());
      ASSERT_FALSE(has_model(core, assumptions)) << seed;
    }
  }
  EXPECT_GT(refuted, 100);
}

/// A theory that adds its clauses after the first model, whether the model violates them or not.
struct ClausesAfterAModel : Search::Theory {
  void open_scope(int /*scope*/) override {}
  void check_model() override {
    for (const std::vector<Literal>& clause : std::exchange(waiting, {}))
      search.add_clause(clause, sat::kNoCause);
  }

  Search search{*this};
  Clauses waiting;
};

TEST(Search, ALateClauseImpliesNothingOnceOneOfItsConditionsIsUndone) {
  ClausesAfterAModel theory;
  Search& search = theory.search;
  const Literal first = search.fresh();
  const Literal second = search.fresh();
  const Literal outcome = search.fresh();
  // When the next search unassigns all three literals, the unit clause makes only `second` true
  // again.
  theory.waiting = {{second}, {-first, -second, outcome}};
  ASSERT_EQ(search.solve({first, second, outcome}, 1000), Answer::Possible);
  EXPECT_EQ(search.solve({-outcome}, 1000), Answer::Possible);
  EXPECT_EQ(search.solve({first, -outcome}, 1000), Answer::Impossible);
}

TEST(Search, SaysWhenItsBudgetRanOut) {
  LateClauses theory;
  const int scope = theory.search.add_scope(kTrue);
  for (int i = 0; i < kVariables; ++i) theory.search.add_choice(scope, 0, theory.search.fresh());
  EXPECT_EQ(theory.search.solve({}, 3), Answer::Undecided);
  EXPECT_EQ(theory.search.solve({}, 1000), Answer::Possible);
}

}  // namespace
}  // namespace spacklint::sat
