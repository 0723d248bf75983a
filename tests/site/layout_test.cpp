#include <fmt/format.h>

#include "tests/site/checkout.h"

namespace spacklint::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

using Layout = CheckoutTest;

TEST_F(Layout, SiblingsAndNestedRepositoriesSeeEachOtherWhateverIsNamed) {
  add_repository("spack_repo/site/extra");
  add_recipe("spack_repo/site/extra", "tool", "depends_on('app+fsat')");
  add_recipe(kSite, "app", kFast);
  EXPECT_THAT(findings({kSite}), ElementsAre("tool:6"));
  EXPECT_THAT(findings({"spack_repo/site/extra/packages/tool"}), ElementsAre("tool:6"));
}

TEST_F(Layout, AnIndexSaysWhichRepositoriesToLookUp) {
  add_repository("../upstream/tests/spack_repo/mock");
  add_recipe("../upstream/tests/spack_repo/mock", "mocked", "");
  add_recipe(kSite, "app", "depends_on('lib')\n    depends_on('mocked')");
  EXPECT_THAT(findings({"--repo", "../upstream"}), ElementsAre("app:7"));
}

TEST_F(Layout, AnotherToolsRepoYamlIsPassedOver) {
  work.write("deploy/repo.yaml", "kind: ChartRepository\n");
  add_recipe(kSite, "app", kTypo);
  EXPECT_THAT(findings({}), ElementsAre("app:6"));
}

TEST_F(Layout, RecipesMayLieBesideRepoYaml) {
  add_recipe(kSite, "app", kTypo);
  work.run({"sh", "-c",
            "cd spack_repo/site && mv packages/app . && rmdir packages && ln -s . packages"});
  EXPECT_THAT(findings({}), ElementsAre("app:6"));
}

TEST_F(Layout, ALookupInsideTheCheckoutIsCheckedOnlyIfItIsPartOfIt) {
  add_recipe(kSite, "app", "depends_on('theirs')");
  add_repository("context/spack_repo/vendor");
  add_recipe("context/spack_repo/vendor", "theirs", kTypo);
  work.write("context/spack.yaml", "spack: {spces: []}");
  const Strings lookup = {"--repo", "context/spack_repo/vendor"};
  EXPECT_THAT(findings(lookup), ElementsAre("context/spack.yaml:1", "theirs:6"));
  work.write(".gitignore", "/context/\n");
  EXPECT_THAT(findings(lookup), IsEmpty());
}

TEST_F(Layout, WhatASparseCheckoutLeavesOutIsStillThere) {
  add_recipe(kSite, "base", kFast);
  add_recipe(kSite, "app", "depends_on('base+fast')");
  work.commit();
  work.git({"sparse-checkout", "set", "spack_repo/site/packages/app"});
  EXPECT_THAT(findings({"--repo", kBuiltin}), IsEmpty());
  work.git({"sparse-checkout", "set", "spack_repo/site/packages/base"});
  add_recipe(kSite, "base", "");
  EXPECT_THAT(findings({"--since", "HEAD"}), ElementsAre("app:6"));
}

TEST_F(Layout, ASubmoduleIsComparedCommitByCommit) {
  add_recipe(kSite, "app", kTypo);
  add_recipe(kSite, "tool", "");
  work.run({"sh", "-c", "mkdir recipes && mv spack_repo recipes"});
  const auto commit_inside = [&] {
    work.git({"-C", "recipes", "add", "-A"});
    work.git({"-C", "recipes", "-c", "user.name=t", "-c", "user.email=t@demo.test", "commit", "-qm",
              "x"});
  };
  work.git({"-C", "recipes", "init", "-q"});
  commit_inside();
  work.git({"submodule", "-q", "add", "./recipes", "recipes"});
  work.commit();
  add_recipe("recipes/spack_repo/site", "tool", kTypo);
  EXPECT_THAT(findings({"--since", "HEAD"}), ElementsAre("tool:6"));
  commit_inside();
  EXPECT_THAT(findings({"--staged"}), IsEmpty());
  work.git({"add", "recipes"});
  EXPECT_THAT(findings({"--staged"}), ElementsAre("tool:6"));
  work.run({"rm", "-rf", "recipes/.git"});
  EXPECT_THAT(findings({"--staged"}), ElementsAre(HasSubstr("its commits are not at hand")));
}

TEST_F(Layout, AnUnfinishedMergeIsJudgedAsItWillBe) {
  add_recipe(kSite, "app", "");
  add_recipe(kSite, "tool", "");
  work.commit();
  work.git({"branch", "topic"});
  add_recipe(kSite, "tool", kTypo);
  work.commit();
  work.git({"checkout", "-q", "topic"});
  add_recipe(kSite, "app", kTypo);
  work.commit();
  work.git({"merge", "-q", "--no-commit", "--no-ff", "main"});
  EXPECT_THAT(findings({"--since", "main"}), ElementsAre("app:6"));
}

TEST_F(Layout, ACopiedChecksumIsBlamedOnTheAddedLine) {
  const auto line = [](const char* name) {
    return fmt::format("version('{}', sha256='{:a<63}1')\n    ", name, "");
  };
  add_recipe(kSite, "app", line("2.0"));
  work.commit();
  add_recipe(kSite, "app", line("2.1") + line("2.0"));
  EXPECT_THAT(findings({"--since", "HEAD"}), ElementsAre("app:6"));
}

TEST_F(Layout, ReportsForCiStartAtTheTopOfTheCheckout) {
  add_recipe(kSite, "app", kTypo);
  for (const char* format : {"github", "gitlab", "sarif"}) {
    EXPECT_THAT(check({"--output-format", format}, {"env", "-C", kSite}).out,
                HasSubstr("spack_repo/site/packages/app/package.py"));
  }
  EXPECT_THAT(check({"--output-format", "sarif"}).out, HasSubstr(R"("id": "spacklint/check/")"));
}

}  // namespace
}  // namespace spacklint::test
