#include "lint/base/string_table.h"

#include <gtest/gtest.h>

#include "lint/base/parallel.h"

namespace spacklint {
namespace {

TEST(StringTable, ThreadsGetOneValueForEachKeyWhileItGrows) {
  constexpr std::size_t kKeys = 5000;
  constexpr std::size_t kThreads = 4;
  StringTable<std::size_t> table;
  std::atomic<std::size_t> made = 0;
  std::vector<std::vector<const std::size_t*>> found(kThreads);
  parallel_for(kThreads, kThreads, [&](std::size_t thread) {
    for (std::size_t key = 0; key < kKeys; ++key)
      found[thread].push_back(&table.find_or_add(std::to_string(key), [&] { return made++; }));
  });
  EXPECT_EQ(made, kKeys);
  for (const auto& each : found) EXPECT_EQ(each, found[0]);
  EXPECT_EQ(table.find("7"), found[0][7]);
  EXPECT_EQ(table.find("seven"), nullptr);
}

}  // namespace
}  // namespace spacklint
