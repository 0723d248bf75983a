#include "tests/support/git_scratch.h"

#include <gtest/gtest.h>

namespace spacklint::test {

GitScratch::GitScratch() {
  git({"init", "--quiet", "--initial-branch=main"});
  git({"config", "user.name", "Test"});
  git({"config", "user.email", "test@example.test"});
}

std::string GitScratch::git(std::vector<std::string> arguments) const {
  arguments.insert(arguments.begin(),
                   {"env", "GIT_CONFIG_GLOBAL=/dev/null", "GIT_CONFIG_NOSYSTEM=1", "git"});
  const Outcome outcome = run(arguments);
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  return outcome.out;
}

void GitScratch::commit() const {
  git({"add", "--all"});
  git({"commit", "--quiet", "--allow-empty", "--message=Change"});
}

}  // namespace spacklint::test
