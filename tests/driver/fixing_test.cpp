#include "driver/fixing.h"

#include <gmock/gmock.h>

#include "driver/check_run.h"
#include "lint/base/strings.h"
#include "tests/support/demo_repository.h"
#include "tests/support/scratch.h"

namespace spacklint::test {
namespace {

/// Plays the steps of `check --fix` one by one, so that a test can put a save between any two.
class Fixing : public testing::Test {
 protected:
  static constexpr const char* kRecipe = "packages/demo/package.py";

  Fixing() {
    scratch.write("repo.yaml", "repo:\n  namespace: site\n");
    scratch.write(kRecipe, recipe_of({"2.0", "2.0", "1.0"}));
    findings = check();
  }

  static std::string recipe_of(const std::vector<std::string>& versions) {
    std::string text =
        "from spack.package import *\nclass Demo(Package):\n"
        "    url = 'https://demo.test/demo-2.0.tar.gz'\n";
    for (const std::string& version : versions) text += "    " + version_line(version);
    return text;
  }
  std::vector<Finding> check() const {
    const CheckPlan plan{.paths = {scratch.path()},
                         .selection = {.enabled = {"duplicate-version"}},
                         .store = {std::make_shared<Store>(scratch.path("../cache"))}};
    return CheckRun(disk, {plan}).check().findings;
  }
  void expect_refusal(const std::string& saved) const {
    ASSERT_EQ(fixer.refusals().size(), 1U);
    EXPECT_THAT(fixer.refusals().begin()->second.message, testing::HasSubstr(kRecipe));
    EXPECT_TRUE(fixer.has_failed());
    EXPECT_EQ(fixer.fixes_made(), 0U);
    EXPECT_EQ(scratch.read(kRecipe), saved);
  }

  Scratch scratch;
  DiskTree disk;
  std::vector<Finding> findings;
  Fixer fixer{disk, true};
};

TEST_F(Fixing, AFixFromTheCacheIsMade) {
  fixer.fix(check());
  fixer.write();
  EXPECT_FALSE(fixer.has_failed());
  EXPECT_EQ(scratch.read(kRecipe), recipe_of({"2.0", "1.0"}));
}

TEST_F(Fixing, ASaveAfterTheCheckDoesNotMoveTheEditToAnotherLine) {
  scratch.write(kRecipe, recipe_of({"2.0", "1.0"}));
  EXPECT_FALSE(fixer.fix(findings));
  fixer.write();
  expect_refusal(recipe_of({"2.0", "1.0"}));
}

TEST_F(Fixing, ASaveJustBeforeTheWriteIsKept) {
  EXPECT_TRUE(fixer.fix(findings));
  scratch.write(kRecipe, recipe_of({"2.0", "2.0", "1.1"}));
  fixer.write();
  expect_refusal(recipe_of({"2.0", "2.0", "1.1"}));
}

TEST_F(Fixing, OfTwoRunsThatOverlapTheSecondIsRefused) {
  Fixer first(disk, true);
  first.fix(findings);
  fixer.fix(findings);
  first.write();
  fixer.write();
  EXPECT_EQ(first.fixes_made(), 1U);
  expect_refusal(recipe_of({"2.0", "1.0"}));
}

TEST_F(Fixing, ARecipeThatWasRemovedIsNotBroughtBack) {
  fixer.fix(findings);
  std::remove(scratch.path(kRecipe).c_str());
  fixer.write();
  expect_refusal("");
}

}  // namespace
}  // namespace spacklint::test
