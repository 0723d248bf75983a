#include <fcntl.h>
#include <sys/file.h>

#include "lint/base/descriptor.h"
#include "tests/cli/check_test.h"

namespace spacklint::test {
namespace {

using testing::HasSubstr;

TEST_F(CheckCommand, ARefusedRecipeIsNamedAndTheOthersAreStillFixed) {
  const std::string other = "site/packages/other/package.py";
  scratch.write(kRecipe, recipe_with_typo());
  scratch.write(other, recipe_with("conflicts(\"+shraed\")", "Other"));
  const Descriptor other_run(::open(scratch.path(kRecipe).c_str(), O_RDONLY | O_CLOEXEC));
  ASSERT_EQ(::flock(other_run.get(), LOCK_EX), 0);
  const Outcome outcome = check({"--fix", "--unsafe-fixes"});
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("cannot write site/packages/demo/package.py: another"));
  EXPECT_THAT(outcome.err, HasSubstr("Fixed 1 finding."));
  EXPECT_THAT(outcome.out, HasSubstr("demo has no variant"));
  EXPECT_EQ(scratch.read(kRecipe), recipe_with_typo());
  EXPECT_THAT(scratch.read(other), HasSubstr("+shared"));
}

TEST_F(CheckCommand, AReportIsWrittenThoughTheOutputsReaderHasLeft) {
  scratch.write(kRecipe, recipe_with_typo());
  scratch.write("report.json", "stale");
  const char* closed_pipe =
      "import os, subprocess, sys\n"
      "reader, writer = os.pipe()\n"
      "os.close(reader)\n"
      "sys.exit(subprocess.run(sys.argv[1:], stdout=writer).returncode)";
  const Outcome outcome = scratch.run(
      {"python3", "-c", closed_pipe, SPACKLINT_BINARY, "check", "--report", "json=report.json"});
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(scratch.read("report.json"), HasSubstr("unknown-variant"));
}

TEST_F(CheckCommand, TheOutputIsPrintedThoughAReportCannotBeWritten) {
  scratch.write(kRecipe, recipe_with_typo());
  const Outcome outcome = check({"--report", "json=nowhere/report.json"});
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.out, HasSubstr("unknown-variant"));
  EXPECT_THAT(outcome.err, HasSubstr("nowhere/report.json"));
}

TEST_F(CheckCommand, ADiffIsEscapedForATerminalAndExactInAPipe) {
  scratch.write(kRecipe, recipe_with("conflicts(\"+shraed\")  # \x1b[2J"));
  EXPECT_THAT(check({"--diff", "--unsafe-fixes"}).out, HasSubstr("# \x1b[2J"));
  const Outcome shown = scratch.run({"python3", "-c", "import pty, sys; pty.spawn(sys.argv[1:])",
                                     SPACKLINT_BINARY, "check", "--diff", "--unsafe-fixes"});
  EXPECT_THAT(shown.out, HasSubstr("conflicts(\"+shared\")  # \\x1b[2J"));
  EXPECT_THAT(shown.out, testing::Not(HasSubstr("\x1b[2J")));
}

}  // namespace
}  // namespace spacklint::test
