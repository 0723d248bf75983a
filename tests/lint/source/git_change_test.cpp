#include "lint/source/git_change.h"

#include <gmock/gmock.h>

#include <filesystem>

#include "lint/base/limits.h"
#include "tests/support/git_scratch.h"

namespace spacklint {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

class GitChangeTest : public testing::Test {
 protected:
  GitChangeTest() {
    work.write("a/one.py", "one");
    work.write("a-b/two é.py", "two");
    work.write("same.py", "same");
    work.commit();
  }

  std::string read(const FileTree& tree, std::string_view name) const {
    return tree.read(work.path(name), work.path());
  }

  std::vector<std::string> names(const FileTree& tree, std::string_view folder) const {
    std::vector<std::string> result;
    for (const DirectoryEntry& entry : tree.list(work.path(folder))) {
      result.push_back(entry.name + (entry.kind == FileKind::Directory ? "/" : ""));
    }
    return result;
  }

  test::GitScratch work;
  Git git{work.path()};
};

TEST_F(GitChangeTest, SinceComparesTheDiskWithTheMergeBase) {
  work.git({"checkout", "--quiet", "-b", "topic"});
  work.git({"checkout", "--quiet", "main"});
  work.write("later.py", "on main only");
  work.commit();
  work.git({"checkout", "--quiet", "topic"});
  work.git({"mv", "a-b", "c"});
  work.commit();
  work.write("a/one.py", "edited");
  work.write("new/untracked.py", "new");

  const GitChange change = GitChange::since(git, "main");
  EXPECT_THAT(change.paths(), ElementsAre(work.path("a-b/two é.py"), work.path("a/one.py"),
                                          work.path("c/two é.py"), work.path("new/untracked.py")));
  EXPECT_THAT(names(change.before(), ""), ElementsAre("a/", "a-b/", "same.py"));
  EXPECT_EQ(read(change.before(), "a/one.py"), "one");
  EXPECT_EQ(read(change.before(), "a-b/two é.py"), "two");
  EXPECT_EQ(read(change.before(), "same.py"), "same");
  EXPECT_EQ(read(change.after(), "a/one.py"), "edited");
  EXPECT_EQ(change.before().kind(work.path("new")), FileKind::Missing);
  EXPECT_THROW(read(change.before(), "new/untracked.py"), ReadError);
}

TEST_F(GitChangeTest, StagedIgnoresWhatIsNotStaged) {
  work.write("a/one.py", "staged");
  work.git({"add", "a"});
  work.write("a/one.py", "not staged");
  work.write("same.py", "not staged");
  work.write("intended.py", "not staged");
  work.git({"add", "--intent-to-add", "intended.py"});

  const GitChange change = GitChange::staged(git);
  EXPECT_THAT(change.paths(), ElementsAre(work.path("a/one.py")));
  EXPECT_EQ(read(change.before(), "a/one.py"), "one");
  EXPECT_EQ(read(change.after(), "a/one.py"), "staged");
  EXPECT_EQ(read(change.after(), "same.py"), "same");
  EXPECT_THAT(names(change.after(), ""), ElementsAre("a/", "a-b/", "same.py"));
}

TEST_F(GitChangeTest, LeavesTheIndexAloneAndIgnoresTouchedFiles) {
  std::filesystem::last_write_time(work.path("same.py"),
                                   std::chrono::file_clock::now() - std::chrono::hours(1));
  const std::string index = work.read(".git/index");
  EXPECT_THAT(GitChange::since(git, "HEAD").paths(), ElementsAre());
  EXPECT_THAT(GitChange::staged(git).paths(), ElementsAre());
  EXPECT_EQ(work.read(".git/index"), index);
}

TEST_F(GitChangeTest, ReadsFilesThatASparseCheckoutLeftOut) {
  work.git({"sparse-checkout", "set", "a-b"});
  EXPECT_EQ(read(GitChange::staged(git).after(), "a/one.py"), "one");
}

TEST_F(GitChangeTest, FollowsLinksOnlyInsideTheCheckout) {
  std::filesystem::create_symlink("a", work.path("folder"));
  std::filesystem::create_symlink("../same.py", work.path("a/up.py"));
  work.write(".hidden.py", "hidden");
  work.write("../outside.py", "outside");
  std::filesystem::create_directory(work.path("b"));
  std::filesystem::create_symlink("../.hidden.py", work.path("b/hidden.py"));
  std::filesystem::create_symlink("../../outside.py", work.path("b/out.py"));
  std::filesystem::create_symlink("loop", work.path("loop"));
  work.git({"add", "--all"});
  const GitChange change = GitChange::staged(git);
  EXPECT_EQ(read(change.after(), "folder/up.py"), "same");
  EXPECT_THAT(names(change.after(), "folder"), ElementsAre("one.py", "up.py"));
  EXPECT_EQ(change.after().kind(work.path("folder/none")), FileKind::Missing);
  EXPECT_EQ(change.after().kind(work.path("loop")), FileKind::Other);
  EXPECT_EQ(change.after().read(work.path("a/up.py"), work.path("a")), "same");
  for (const char* link : {"b/hidden.py", "b/out.py"})
    EXPECT_THROW(change.after().read(work.path(link), work.path("b")), ReadError);
}

TEST_F(GitChangeTest, LookupFoldersThatGitDoesNotTrackComeFromDisk) {
  work.write("other/x.py", "x");
  work.write("../outside/y.py", "y");
  const GitChange change = GitChange::since(git, "HEAD", {work.path("other"), work.path("a")});
  EXPECT_THAT(change.paths(), ElementsAre());
  EXPECT_EQ(read(change.before(), "other/x.py"), "x");
  EXPECT_EQ(change.before().read(work.path("../outside/y.py"), work.path("../outside")), "y");
}

TEST_F(GitChangeTest, RefusesAHugeBlobAndGoesOn) {
  work.write("huge.py", std::string(limits::kFileBytes + 1, '#'));
  work.commit();
  work.git({"rm", "--quiet", "huge.py", "same.py"});
  const GitChange change = GitChange::staged(git);
  EXPECT_THROW(read(change.before(), "huge.py"), ReadError);
  EXPECT_EQ(read(change.before(), "same.py"), "same");
}

TEST_F(GitChangeTest, ShallowCloneSaysHowToFetchTheMergeBase) {
  work.git({"branch", "old"});
  work.commit();
  work.git({"clone", "-q", "--depth=1", "--no-single-branch", "file://" + work.path(), "../clone"});
  EXPECT_THAT([&] { Git(work.path("../clone")).merge_base("origin/old"); },
              ThrowsMessage<Error>(HasSubstr("git fetch --unshallow")));
}

TEST_F(GitChangeTest, NamesAnUnknownRevision) {
  EXPECT_THAT([&] { git.merge_base("--all"); }, ThrowsMessage<Error>(HasSubstr("commit '--all'")));
}

TEST(GitChange, FirstCommitHasAnEmptyBase) {
  const test::GitScratch work;
  work.write("one.py", "one");
  work.git({"add", "--all"});
  const Git git(work.path());
  const GitChange change = GitChange::staged(git);
  EXPECT_THAT(change.paths(), ElementsAre(work.path("one.py")));
  EXPECT_TRUE(change.before().list(work.path()).empty());
}

}  // namespace
}  // namespace spacklint
