#include "lint/source/file_tree.h"

#include <gmock/gmock.h>

#include <filesystem>

#include "tests/support/scratch.h"

namespace spacklint::test {
namespace {

TEST(DiskTree, ListsAFolderThatTakesSeveralReads) {
  const Scratch scratch;
  std::vector<std::string> written;
  for (std::size_t i = 0; i < 500; ++i) {
    written.push_back(std::to_string(1000 + i) + std::string(i / 2, 'x'));
    scratch.write("many/" + written.back(), "");
  }
  std::vector<std::string> listed;
  for (const DirectoryEntry& entry : DiskTree().list(scratch.path("many")))
    listed.push_back(entry.name);
  EXPECT_EQ(listed, written);
}

TEST(DiskTree, TellsWhatEachEntryIs) {
  const Scratch scratch;
  scratch.write("top/file", "");
  scratch.write("top/folder/inner", "");
  std::filesystem::create_symlink("folder", scratch.path("top/link"));
  using testing::FieldsAre;
  EXPECT_THAT(DiskTree().list(scratch.path("top")),
              testing::ElementsAre(FieldsAre("file", FileKind::File, false),
                                   FieldsAre("folder", FileKind::Directory, false),
                                   FieldsAre("link", FileKind::Directory, true)));
  EXPECT_TRUE(DiskTree().list(scratch.path("top/file")).empty());
}

}  // namespace
}  // namespace spacklint::test
