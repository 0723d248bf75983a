#include "lint/base/rare_list.h"

#include <gmock/gmock.h>

namespace spacklint {
namespace {

using testing::ElementsAre;

TEST(RareList, IsEmptyAtFirstAndOnceItsItemsAreGone) {
  RareList<int> list;
  const auto is_odd = [](int item) { return item % 2 == 1; };
  EXPECT_EQ(list.erase_if(is_odd), 0U);
  EXPECT_THAT(list, ElementsAre());
  list.push_back(1);
  list.push_back(3);
  EXPECT_EQ(list.erase_if(is_odd), 2U);
  EXPECT_TRUE(list.empty());
  list.push_back(2);
  EXPECT_THAT(list, ElementsAre(2));
  list.clear();
  EXPECT_TRUE(list.empty());
}

TEST(RareList, ACopyIsIndependent) {
  const RareList<int> original = {1, 2};
  RareList<int> copy = {9};
  copy = original;
  *copy.begin() = 7;
  copy.push_back(3);
  EXPECT_THAT(original, ElementsAre(1, 2));
  EXPECT_THAT(copy, ElementsAre(7, 2, 3));
}

}  // namespace
}  // namespace spacklint
