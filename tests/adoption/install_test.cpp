#include <gmock/gmock.h>

#include "lint/source/path.h"
#include "tests/support/scratch.h"

namespace spacklint::test {
namespace {

using testing::HasSubstr;

TEST(Install, GivesAProgramThatWorksAndItsManual) {
  const Scratch work;
  const Outcome installed =
      work.run({"cmake", "--install", parent_path(SPACKLINT_BINARY), "--prefix", work.path("usr")});
  ASSERT_EQ(installed.status, 0) << installed.err;
  const Outcome checked =
      work.run({"usr/bin/spacklint", "check", SPACKLINT_SOURCE_DIR "/examples"});
  EXPECT_THAT(checked.out, HasSubstr("did you mean 'parameter_checking'?"));
  EXPECT_THAT(work.read("usr/share/man/man1/spacklint.1"), HasSubstr(R"(.B \&\-\-since REF)"));
  EXPECT_THAT(work.read("usr/share/doc/spacklint/copyright"), HasSubstr("Apache-2.0 OR MIT"));
}

TEST(Install, TheProjectsOwnRecipesLintClean) {
  const Outcome outcome =
      Scratch().spacklint({"check", "--ignore=not-checked", SPACKLINT_SOURCE_DIR "/packaging"});
  EXPECT_EQ(outcome.out, "");
  EXPECT_THAT(outcome.err, HasSubstr("Checked 3 recipes: nothing to report"));
}

/// What bash offers for the last of `words`.
std::string bash_completes(std::vector<std::string> words) {
  const std::string script = SPACKLINT_SOURCE_DIR "/packaging/completion/spacklint.bash";
  words.insert(
      words.begin(),
      {"bash", "-c",
       R"(. "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _spacklint "$1"; echo "${COMPREPLY[*]}")",
       script, SPACKLINT_BINARY});
  return Scratch().run(words).out;
}

TEST(Completion, OffersCommandsOptionsAndValues) {
  EXPECT_EQ(bash_completes({"du"}), "dump\n");
  EXPECT_EQ(bash_completes({"check", "--sin"}), "--since\n");
  EXPECT_EQ(bash_completes({"check", "--fail-on", ""}), "error warning\n");
  EXPECT_EQ(bash_completes({"check", "--fail-on", "=", "w"}), "warning\n");
  EXPECT_EQ(bash_completes({"check", "--fail-on", "="}), "error warning\n");
  EXPECT_EQ(bash_completes({"check", "--select=all,syntax-e"}), "--select=all,syntax-error\n");
  EXPECT_EQ(bash_completes({"rule", "syntax-e"}), "syntax-error\n");
}

TEST(Completion, LeavesPathsToTheShellAndHidesItself) {
  EXPECT_EQ(bash_completes({"check", ""}), "\n");
  EXPECT_EQ(bash_completes({"check", "--repo", ""}), "\n");
  EXPECT_EQ(bash_completes({"comp"}), "\n");
}

}  // namespace
}  // namespace spacklint::test
