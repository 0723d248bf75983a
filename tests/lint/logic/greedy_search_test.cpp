#include "lint/logic/greedy_search.h"

#include <gtest/gtest.h>

#include <cadical.hpp>
#include <map>
#include <random>

#include "lint/logic/solver.h"

namespace spacklint::logic {
namespace {

class RandomFormula {
 public:
  explicit RandomFormula(unsigned seed) : random_(seed) {
    for (unsigned count = 3 + pick(12); count > 0; --count) cnf.fresh();
    for (const Layer layer : {kDefinitions, kLimits, kDependsOn}) cnf.add_cause({.layer = layer});
    for (unsigned count = pick(5 * cnf.variable_count()); count > 0; --count)
      cnf.require(literals(1 + pick(2)), literals(1 + pick(2)), static_cast<int>(pick(4)) - 1);
  }

  unsigned pick(unsigned count) { return random_() % count; }

  Conjunction literals(unsigned count) {
    Conjunction chosen;
    while (chosen.size() < count)
      chosen.push_back(static_cast<int>(2 + pick(cnf.variable_count() - 1)) *
                       (pick(2) == 0 ? 1 : -1));
    return chosen;
  }

  Answer cadicals_answer(const Conjunction& goal, Layers layers) const {
    CaDiCaL::Solver solver;
    solver.set("quiet", 1);
    auto literal = cnf.literals().begin();
    for (const int cause : cnf.clause_causes()) {
      const bool counts = cause == Cnf::kNoCause || (cnf.causes()[cause].layer & layers) != 0;
      do {
        if (counts) solver.add(*literal);
      } while (*literal++ != 0);
    }
    for (const Literal wanted : goal) solver.assume(wanted);
    constexpr int kSatisfiable = 10;
    return solver.solve() == kSatisfiable ? Answer::Possible : Answer::Impossible;
  }

  Cnf cnf;

 private:
  std::mt19937 random_;
};

TEST(GreedySearch, AgreesWithCadicalOnSmallFormulas) {
  std::map<Answer, int> answers;
  for (unsigned seed = 0; seed < 300; ++seed) {
    RandomFormula formula(seed);
    // One search gets all the questions, since each starts from what the earlier ones found.
    GreedySearch search(formula.cnf);
    for (int question = 0; question < 10; ++question) {
      const Conjunction goal = formula.literals(formula.pick(4));
      const Layers layers = formula.pick(2) == 0 ? Layers{kEveryLayer} : formula.pick(kEveryLayer);
      const Answer answer = search.solve(goal, layers);
      ++answers[answer];
      ASSERT_EQ(answer, formula.cadicals_answer(goal, layers)) << "seed " << seed;
    }
  }
  EXPECT_GT(answers[Answer::Possible], 1000);
  EXPECT_GT(answers[Answer::Impossible], 300);
}

/// Each pigeon is in some hole, and no two share one.
Cnf pigeons_in_holes(int pigeons, int holes) {
  Cnf cnf;
  std::vector<Conjunction> in_hole(holes);
  for (int pigeon = 0; pigeon < pigeons; ++pigeon) {
    Conjunction somewhere;
    for (Conjunction& guests : in_hole) guests.push_back(somewhere.push_back(cnf.fresh()));
    cnf.require({}, somewhere);
  }
  for (const Conjunction& guests : in_hole) cnf.at_most_one(kTrue, guests);
  return cnf;
}

TEST(GreedySearch, LeavesAHardFormulaToTheSolver) {
  const Cnf crowded = pigeons_in_holes(8, 7);
  EXPECT_EQ(GreedySearch(crowded).solve({}, kEveryLayer), Answer::Undecided);
  EXPECT_EQ(Solver(crowded).solve({}, kEveryLayer), Answer::Impossible);
  const Cnf roomy = pigeons_in_holes(7, 7);
  EXPECT_EQ(GreedySearch(roomy).solve({}, kEveryLayer), Answer::Possible);
}

}  // namespace
}  // namespace spacklint::logic
