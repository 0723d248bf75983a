#include "lint/cache/watched_tree.h"

#include <gtest/gtest.h>

namespace spacklint {
namespace {

TEST(WatchedTree, AQuestionAboutAPathWithoutASlashIsAnswered) {
  using namespace std::string_view_literals;
  MemoryTree files;
  files.write("/zlib/package.py", "");
  const Observation damaged{.question = "bdamaged\0"sv, .answer = 1};
  EXPECT_FALSE(WatchedTree(files, {&damaged, 1}, 1).still_holds(0));
}

}  // namespace
}  // namespace spacklint
