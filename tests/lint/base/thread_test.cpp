#include "lint/base/thread.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "lint/base/error.h"
#include "tests/support/scratch.h"

namespace spacklint {
namespace {

TEST(Task, GivesItsResultOrWhatItThrew) {
  EXPECT_EQ(Task<int>([] { return 7; }).take(), 7);
  EXPECT_THROW(Task<int>([]() -> int { throw Error("no"); }).take(), Error);
}

TEST(Stacks, FitTheEvaluatorsLimitsWhateverTheUlimit) {
  const test::Scratch work;
  work.write("repo.yaml", "repo: {namespace: demo}");
  const std::string nested = std::string(150, '[') + "f(n + 1)" + std::string(150, ']');
  for (const char* name : {"a", "b", "c", "d"}) {
    work.write(fmt::format("packages/{}/package.py", name),
               "def f(n):\n    return " + nested + "\nf(0)\n");
  }
  const test::Outcome outcome =
      work.run({"sh", "-c", R"(ulimit -s 128 && exec "$0" check --jobs 4)", SPACKLINT_BINARY});
  EXPECT_EQ(outcome.status, 1) << outcome.err;
  EXPECT_THAT(outcome.out, testing::HasSubstr("nests deeper than the limit"));
}

}  // namespace
}  // namespace spacklint
