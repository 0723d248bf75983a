#include "lint/base/small_vector.h"

#include <gtest/gtest.h>

#include <random>
#include <vector>

namespace spacklint {
namespace {

using Small = SmallVector<int, 3>;

std::vector<int> plain(const Small& small) { return {small.begin(), small.end()}; }

TEST(SmallVector, ActsAsAVectorDoes) {
  std::mt19937 random(1);
  Small small;
  std::vector<int> expected;
  for (int step = 0; step < 2000; ++step) {
    switch (random() % 6) {
      case 0:
        small.append(Small{step, -step});
        expected.insert(expected.end(), {step, -step});
        break;
      case 1:
        expected.resize(random() % (expected.size() + 1));
        small.truncate(expected.size());
        break;
      case 2:
        small.erase_if([](int item) { return item % 3 == 0; });
        std::erase_if(expected, [](int item) { return item % 3 == 0; });
        break;
      case 3:
        small = Small(small);
        break;
      default:
        // Push one of the vector's own elements, which moves if the vector grows.
        small.push_back(small.empty() ? step : small.front());
        expected.push_back(expected.empty() ? step : expected.front());
    }
    ASSERT_EQ(plain(small), expected) << step;
  }
}

TEST(SmallVector, MakesElementsInPlaceAsItGrows) {
  Small small = {1, 2, 3};
  EXPECT_EQ(small.emplace_back(small.front()), 1);
  EXPECT_EQ(plain(small), (std::vector{1, 2, 3, 1}));
}

TEST(SmallVector, ACopyIsIndependentAndAMoveKeepsAll) {
  for (const Small& original : {Small{1, 2}, Small{1, 2, 3, 4, 5}}) {
    Small copy = {9};
    copy = original;
    EXPECT_EQ(copy, original);
    copy.back() = 7;
    EXPECT_NE(original.back(), 7);
    const std::vector<int> before = plain(copy);
    const Small moved = std::move(copy);
    EXPECT_EQ(plain(moved), before);
  }
}

}  // namespace
}  // namespace spacklint
