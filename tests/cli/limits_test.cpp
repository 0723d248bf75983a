#include <sys/stat.h>

#include <filesystem>

#include "tests/cli/check_test.h"

namespace spacklint::test {
namespace {

using testing::HasSubstr;

class Limits : public CheckCommand {
 protected:
  Limits() {
    scratch.write("site/packages/next/package.py", recipe_with("conflicts(\"+gone\")", "Next"));
  }

  /// Returns the rule and message of demo's finding. It also expects that the next recipe was
  /// checked.
  std::string complaint() const {
    const auto found = findings();
    EXPECT_EQ(found.size(), 2U) << found;
    EXPECT_EQ(found.back()["package"], "next");
    return found[0]["rule"].get<std::string>() + ": " + found[0]["message"].get<std::string>();
  }

  std::string complaint_about(const std::string& code) const {
    scratch.write(kRecipe, recipe_with(code));
    return complaint();
  }
};

TEST_F(Limits, EndlessWorkNamesTheLimit) {
  EXPECT_THAT(complaint_about("for i in range(10**12):\n        pass"), HasSubstr("steps"));
  EXPECT_THAT(complaint_about("s = 'x'\n    for i in range(99):\n        s += s"),
              HasSubstr("string"));
  EXPECT_THAT(complaint_about("x = [0] * 10**11"), HasSubstr("limit-exceeded"));
  scratch.write(kRecipe, "def again():\n    return again()\nagain()\n" + recipe_with(""));
  EXPECT_THAT(complaint(), HasSubstr("calls"));
}

TEST_F(Limits, DeepNestingNamesTheLimit) {
  constexpr std::size_t kDepth = 50'000;
  EXPECT_THAT(complaint_about("x = " + std::string(kDepth, '[') + std::string(kDepth, ']')),
              HasSubstr("nest"));
  EXPECT_THAT(complaint_about("x = " + std::string(kDepth, '-') + "1"), HasSubstr("nest"));
}

TEST_F(Limits, ALargeFileIsRefused) {
  EXPECT_THAT(complaint_about(std::string(limits::kFileBytes, '#')), HasSubstr("limit"));
}

TEST_F(Limits, ABrokenFileNamesItsCause) {
  EXPECT_THAT(complaint_about("conflicts(\"+shared\""), HasSubstr("syntax-error"));
}

TEST_F(Limits, OnlyRegularFilesInsideTheRepositoryAreRead) {
  namespace fs = std::filesystem;
  const std::string path = scratch.path(kRecipe);
  fs::create_directories(fs::path(path).parent_path());
  ::mkfifo(path.c_str(), 0600);
  EXPECT_THAT(complaint(), HasSubstr("not a regular file"));
  scratch.write("outside.py", recipe_with(""));
  for (const std::string& target : {path, scratch.path("outside.py")}) {
    fs::remove(path);
    fs::create_symlink(target, path);
    EXPECT_THAT(complaint(), HasSubstr("unreadable-file")) << target;
  }
}

TEST_F(Limits, AFullDiskIsAnError) {
  const Outcome outcome = scratch.run({"sh", "-c", "\"$0\" check >/dev/full", SPACKLINT_BINARY});
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("No space left"));
}

TEST_F(Limits, AFixThatCannotBeWrittenLeavesTheFileWhole) {
  const std::string text = recipe_with_typo() + "#" + std::string(8000, 'x') + "\n";
  scratch.write(kRecipe, text);
  const Outcome outcome = scratch.run(
      {"sh", "-c", "ulimit -f 4; \"$0\" check --no-cache --fix --unsafe-fixes", SPACKLINT_BINARY});
  EXPECT_EQ(outcome.status, 2);
  EXPECT_EQ(scratch.read(kRecipe), text);
  EXPECT_EQ(DiskTree().list(scratch.path("site/packages/demo")).size(), 1U);
}

}  // namespace
}  // namespace spacklint::test
