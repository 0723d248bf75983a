#include "lint/base/process.h"

#include <gtest/gtest.h>

#include "lint/base/error.h"

namespace spacklint {
namespace {

TEST(Process, ArgumentsReachTheProgramUntouched) {
  EXPECT_EQ(run_process({{"printf", "%s|", "a b", "$HOME;`x`", ""}}).out, "a b|$HOME;`x`||");
}

TEST(Process, GivesStatusAndBothStreamsHoweverLong) {
  const ProcessResult result =
      run_process({{"sh", "-c", "head -c 300000 /dev/zero >&2; echo done; exit 3"}});
  EXPECT_EQ(result.status, 3);
  EXPECT_EQ(result.out, "done\n");
  EXPECT_EQ(result.err.size(), 300000U);
}

TEST(Process, SetsFolderAndEnvironment) {
  const Invocation shell{
      {"sh", "-c", "echo $(pwd) $ADDED ${HOME-none}"}, "/", {{"ADDED", "1"}, {"HOME", {}}}};
  EXPECT_EQ(run_process(shell).out, "/ 1 none\n");
}

TEST(Process, IsKilledAfterItsTimeout) {
  EXPECT_TRUE(run_process({{"sleep", "600"}}, std::chrono::milliseconds(20)).timed_out);
}

TEST(Process, MissingProgramIsAnError) {
  EXPECT_THROW(run_process({{"spacklint-no-such-program"}}), Error);
  EXPECT_THROW(run_process({{"true"}, "/spacklint-no-such-folder"}), Error);
}

TEST(Coprocess, AnswersUntilItEnds) {
  Coprocess echo({{"sh", "-c", "read -r line; echo \"$line\"; printf abc"}});
  echo.write("hello\n");
  EXPECT_EQ(echo.read_line(), "hello");
  EXPECT_EQ(echo.read(3), "abc");
  EXPECT_THROW(echo.read_line(), Error);
  EXPECT_THROW(echo.write("more\n"), Error);
}

}  // namespace
}  // namespace spacklint
