#include "lint/base/fault_report.h"

#include <gtest/gtest.h>

#include <stdexcept>

#include "lint/base/invariant.h"
#include "lint/base/parallel.h"
#include "lint/base/thread.h"

namespace spacklint {
namespace {

/// Calls `fault` on a thread of its own, with the crash report set up as it is while a recipe is
/// checked.
void meet(const std::function<void()>& fault) {
  install_fault_report("1.0", "check", 2);
  const Thread worker([&] {
    parallel_for(1, 1, [&](std::size_t) {
      const Activity checking("checking", "demo\n/package.py");
      const Activity running("running the rule", "some-rule");
      fault();
    });
  });
}

int recurse(const volatile int& depth) {
  const volatile int deeper = depth + 1;
  return depth < 0 ? 0 : recurse(deeper) + deeper;
}

constexpr const char* kReport =
    "internal error.*while running the rule some-rule\n  while checking demo\\?/package.py\n"
    "  in `spacklint check`, version 1.0.*Please report it";

TEST(FaultReportDeathTest, AFailedAssertionIsReportedWithTheWorkAtHand) {
  EXPECT_EXIT(meet([] { SPACKLINT_ASSERT(1 > 2); }), testing::ExitedWithCode(2),
              std::string("`1 > 2` failed.*") + kReport);
}

TEST(FaultReportDeathTest, SoIsAnExceptionThatNoInputShouldCause) {
  EXPECT_EXIT(meet([] { throw std::out_of_range("no such key"); }), testing::ExitedWithCode(2),
              std::string("no such key.*") + kReport);
}

TEST(FaultReportDeathTest, SoIsAnOverflowOfTheStack) {
  const auto overflow = [] {
    // Remove a sanitizer's signal handler, which `install_fault_report` would leave in place.
    std::signal(SIGSEGV, SIG_DFL);
    meet([] {
      const volatile int top = 0;
      recurse(top);
    });
  };
  EXPECT_EXIT(overflow(), testing::ExitedWithCode(2), kReport);
}

}  // namespace
}  // namespace spacklint
