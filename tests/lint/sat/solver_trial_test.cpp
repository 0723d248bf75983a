#include "tests/fuzz/solver_trial.h"

#include <gtest/gtest.h>

#include <random>

namespace spacklint::solver_trial {
namespace {

template <typename Trial>
Tally run_seeds(unsigned seeds, std::size_t size) {
  Tally tally;
  for (unsigned seed = 0; seed < seeds && !testing::Test::HasFailure(); ++seed) {
    std::mt19937 random(seed);
    std::vector<std::uint8_t> bytes(size);
    std::ranges::generate(bytes, [&] { return static_cast<std::uint8_t>(random()); });
    EXPECT_NO_THROW(Trial(bytes, tally).run()) << "seed " << seed;
  }
  return tally;
}

TEST(Search, AgreesWithCadicalWhileItsFormulaGrows) {
  const Tally tally = run_seeds<SearchTrial>(1000, 400);
  EXPECT_GT(tally.possible, 1000);
  EXPECT_GT(tally.impossible, 1000);
  EXPECT_GT(tally.undecided, 100);
}

TEST(Search, AgreesWithCadicalFromOneModelToTheNext) {
  const Tally tally = run_seeds<NearTrial>(100, 900);
  EXPECT_GT(tally.possible, 1000);
  EXPECT_GT(tally.impossible, 1000);
}

}  // namespace
}  // namespace spacklint::solver_trial
