#include "lint/base/flat_map.h"

#include <gtest/gtest.h>

namespace spacklint {
namespace {

/// Returns names of every length that `hash_of` handles differently.
std::vector<std::string> names_of_many_lengths() {
  std::vector<std::string> names = {""};
  for (int i = 0; i < 500; ++i) names.push_back(std::string(i % 20, 'x') + std::to_string(i));
  return names;
}

TEST(NameTable, KeepsEachValueAsItGrows) {
  const std::vector<std::string> names = names_of_many_lengths();
  NameTable<std::size_t> table;
  for (std::size_t i = 0; i < names.size(); ++i) {
    ASSERT_EQ(table.find(names[i]), nullptr);
    table[names[i]] = i;
  }
  for (std::size_t i = 0; i < names.size(); ++i) EXPECT_EQ(*table.find(names[i]), i);
}

TEST(FlatMap, TellsPairsApart) {
  FlatMap<std::pair<int, int>, int> table;
  for (int i = -200; i < 200; ++i) table[{i / 10, i % 10}] = i;
  for (int i = -200; i < 200; ++i) EXPECT_EQ(*table.find({i / 10, i % 10}), i);
  EXPECT_EQ(table.find({0, 10}), nullptr);
}

}  // namespace
}  // namespace spacklint
