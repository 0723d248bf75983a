#include <gmock/gmock.h>

#include <filesystem>
#include <thread>

#include <functional>
#include "lint/base/build_id.h"
#include "lint/base/strings.h"
#include "lint/source/file_tree.h"
#include "lint/store/cache_file.h"
#include "tests/support/scratch.h"

namespace spacklint {
namespace {

using testing::HasSubstr;

class CacheFolder : public testing::Test {
 protected:
  CacheFolder() {
    work.run({"cp", "-r", SPACKLINT_SOURCE_DIR "/examples", "."});
    expected = work.spacklint({"check", "--no-cache"});
  }

  void expect_the_same(const test::Outcome& outcome) const {
    EXPECT_EQ(outcome.status, 1);
    EXPECT_EQ(outcome.out, expected.out);
    EXPECT_EQ(outcome.err, expected.err);
  }
  test::Outcome check() const { return work.spacklint({"check", "--cache-dir", ".cache"}); }
  std::vector<DirectoryEntry> files() const { return DiskTree().list(work.path(".cache/check")); }
  /// Waits until the cache trusts the times of a file or folder.
  void settle(const std::string& name) const {
    while (DiskTree().stamp(work.path(name)) == 0 && DiskTree().folder_stamp(work.path(name)) == 0)
      std::this_thread::sleep_for(std::chrono::milliseconds(100));
  }

  test::Scratch work;
  test::Outcome expected;
};

TEST_F(CacheFolder, NoCacheWritesNothing) {
  EXPECT_EQ(DiskTree().kind(work.path("../cache")), FileKind::Missing);
  expect_the_same(work.spacklint({"check"}));
  EXPECT_FALSE(DiskTree().list(work.path("../cache/spacklint/check")).empty());
}

TEST_F(CacheFolder, ADamagedFileIsReplaced) {
  expect_the_same(check());
  const std::vector<std::function<std::string(std::string)>> damages = {
      [](const std::string& good) { return replace_all(good, "paramter", "xaramter"); },
      [](const std::string& good) { return good.substr(0, good.size() / 2); },
      [](const std::string&) { return "x"; }, [](const std::string&) { return ""; }};
  for (const auto& damage : damages) {
    for (const DirectoryEntry& file : files())
      work.write(".cache/check/" + file.name, damage(work.read(".cache/check/" + file.name)));
    expect_the_same(check());
    EXPECT_EQ(work.run({"grep", "-rq", "paramter", ".cache"}).status, 0);
  }
}

TEST_F(CacheFolder, AnotherBuildHasFilesOfItsOwn) {
  work.write("last", "");
  settle("last");
  check();
  const std::size_t count = files().size();
  work.run({"cp", SPACKLINT_BINARY, "other"});
  expect_the_same(work.run({"./other", "check", "--cache-dir", ".cache"}));
  EXPECT_EQ(files().size(), count);
  const std::string other_id(build_id().size(), '0');
  work.write("other", replace_all(work.read("other"), build_id(), other_id));
  expect_the_same(work.run({"./other", "check", "--cache-dir", ".cache"}));
  EXPECT_EQ(files().size(), 2 * count);
}

TEST_F(CacheFolder, AFolderThatCannotBeWrittenIsDoneWithout) {
  work.write(".cache", "a file, which stops even root");
  expect_the_same(check());
  expect_the_same(
      work.run({"env", "-u", "HOME", "-u", "XDG_CACHE_HOME", SPACKLINT_BINARY, "check"}));
}

TEST_F(CacheFolder, RunsAtOnceAgree) {
  work.run({"sh", "-c",
            R"(for i in 1 2 3 4 5 6; do "$0" check --cache-dir .cache >out$i & done; wait)",
            SPACKLINT_BINARY});
  for (int i = 1; i <= 6; ++i) EXPECT_EQ(work.read("out" + std::to_string(i)), expected.out);
  expect_the_same(check());
}

TEST_F(CacheFolder, AnEditThatKeepsSizeAndDateIsSeen) {
  const std::string recipe = "examples/spack_repo/example/packages/relay/package.py";
  EXPECT_EQ(DiskTree().stamp(work.path(recipe)), 0);
  settle(recipe);
  check();
  const auto date = std::filesystem::last_write_time(work.path(recipe));
  std::string text = work.read(recipe);
  work.write(recipe, text.replace(text.find("paramter"), 8, "parametr"));
  std::filesystem::last_write_time(work.path(recipe), date);
  settle(recipe);
  EXPECT_THAT(check().out, HasSubstr("parametr"));
}

TEST_F(CacheFolder, WhatComesIntoASettledFolderIsSeen) {
  const std::string packages = "examples/spack_repo/example/packages";
  const std::vector<std::string> check_one = {"check", "--cache-dir", ".cache", packages + "/base"};
  work.write(packages + "/base/package.py", R"(from spack.package import *
class Base(Package):
    conflicts("+extra")
)");
  settle(packages + "/base/package.py");
  EXPECT_THAT(work.spacklint(check_one).out, HasSubstr("unknown-variant"));

  work.write(packages + "/base/stray.patch", "");
  work.write(packages + "/derived/package.py", R"(from spack.package import *
from ..base.package import Base
class Derived(Base):
    variant("extra", default=False, description="More")
)");
  settle(packages + "/derived/package.py");
  const std::string report = work.spacklint(check_one).out;
  EXPECT_THAT(report, testing::Not(HasSubstr("unknown-variant")));
  EXPECT_THAT(report, HasSubstr("stray.patch"));
}

TEST_F(CacheFolder, APatchThatGoesFromASettledFolderIsMissed) {
  const std::string folder = "examples/spack_repo/example/packages/base";
  const std::vector<std::string> check_one = {"check", "--cache-dir", ".cache", folder};
  work.write(folder + "/mend.patch", "");
  work.write(folder + "/package.py", R"(from spack.package import *
class Base(Package):
    patch("mend.patch")
)");
  settle(folder + "/package.py");
  EXPECT_THAT(work.spacklint(check_one).out, testing::Not(HasSubstr("missing-patch-file")));

  std::filesystem::remove(work.path(folder + "/mend.patch"));
  EXPECT_THAT(work.spacklint(check_one).out, HasSubstr("missing-patch-file"));
}

TEST_F(CacheFolder, ALargeFolderIsRememberedUntilItChanges) {
  const std::string packages = "examples/spack_repo/example/packages";
  for (int i = 0; i < 600; ++i) work.write(packages + "/notes" + std::to_string(i), "");
  settle(packages);
  expect_the_same(check());
  expect_the_same(check());
  work.write(packages + "/added/package.py", "def (");
  settle(packages);
  EXPECT_THAT(check().out, HasSubstr("added/package.py"));
}

TEST_F(CacheFolder, TheOldestFilesGoWhenItIsFull) {
  work.write(".cache/check/notes.txt", std::string(50'000, 'n'));
  const auto file = [&](const char* key) { return CacheFile(work.path(".cache"), key); };
  for (const char* key : {"a", "b", "c"}) {
    file(key).save(std::string(10'000, key[0]), 25'000);
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  }
  EXPECT_EQ(file("a").load(), "");
  EXPECT_EQ(file("b").load(), std::string(10'000, 'b'));
  EXPECT_EQ(files().size(), 3);
}

}  // namespace
}  // namespace spacklint
