#include <fmt/format.h>

#include "lint/base/strings.h"
#include "tests/site/checkout.h"

namespace spacklint::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

class DailyUse : public CheckoutTest {
 protected:
  DailyUse() { add_recipe(kSite, "app", "depends_on('lib+fsat')"); }

  /// Runs `check` in an environment that is empty but for a scratch home and the variables in
  /// `more`.
  Outcome check_as_user(const Strings& arguments, const Strings& more = {}) const {
    Strings user = {"env", "-i", "HOME=" + work.path("../home"),
                    "SPACK_SYSTEM_CONFIG_PATH=/absent"};
    user.insert(user.end(), more.begin(), more.end());
    return check(arguments, user);
  }
};

TEST_F(DailyUse, SettingsNameRepositoriesABaselineAndSeverities) {
  work.write("spacklint.toml",
             "repos = ['../upstream']\n[severity]\nnames = 'warning'\nunknown-variant = 'note'\n");
  EXPECT_THAT(check({}).out, HasSubstr("note[unknown-variant]"));
  work.write("spacklint.toml", "repos = ['../upstream']\nbaseline = 'accepted.json'\n");
  EXPECT_THAT(check({}).err, HasSubstr("cannot use the baseline accepted.json"));
  check({"--write-baseline", "accepted.json"});
  EXPECT_THAT(findings({}), IsEmpty());
}

TEST_F(DailyUse, AChangeCannotAcceptItsOwnFindings) {
  work.write("spacklint.toml", "baseline = 'accepted.json'\n");
  check({"--write-baseline", "accepted.json"});
  work.commit();
  add_recipe(kSite, "tool", kTypo);
  check({"--write-baseline", "accepted.json"});
  EXPECT_THAT(findings({"--config-from", "HEAD"}), ElementsAre("tool:6"));
}

TEST_F(DailyUse, ACheckoutCannotHaveOtherFilesShown) {
  work.write("../secret/token.json", "hunter2: @");
  work.write("../secret/packages.yaml", "hunter2: @");
  work.run({"ln", "-s", "../secret/token.json", "linked.json"});
  work.run({"ln", "-s", "../secret/packages.yaml", "linked.yaml"});
  for (const char* setting : {"repos = ['..']", "repos = ['../secret']",
                              "baseline = '../secret/token.json'", "baseline = 'linked.json'"}) {
    work.write("spacklint.toml", setting);
    const Outcome outcome = check({});
    EXPECT_EQ(outcome.status, 2) << setting;
    EXPECT_THAT(outcome.err, Not(HasSubstr("hunter2")));
  }
  work.write("spacklint.toml", "");
  work.write("spack.yaml", "spack:\n  include: [../secret, linked.yaml]\n  repos: [../secret]\n");
  EXPECT_THAT(check({}).out, Not(HasSubstr("hunter2")));
}

TEST_F(DailyUse, TheBuiltinRepositoryIsFoundAsSpackFindsIt) {
  EXPECT_EQ(check_as_user({}).status, 0);
  work.write("../spack/etc/spack/defaults/repos.yaml",
             "repos:\n- $spack/../upstream/repos/spack_repo/builtin\n");
  const Outcome found = check_as_user({}, {"SPACK_ROOT=" + work.path("../spack")});
  EXPECT_EQ(found.status, 1);
  EXPECT_THAT(found.err, HasSubstr("where your Spack does: " + work.path(kBuiltin)));

  work.write("../home/.spack/repos.yaml", "repos:\n  builtin:\n    destination: ~/../upstream\n");
  EXPECT_EQ(check_as_user({}).status, 1);
  EXPECT_EQ(check_as_user({"--isolated"}).status, 0);
  EXPECT_EQ(check_as_user({}, {"SPACK_DISABLE_LOCAL_CONFIG=1"}).status, 0);
}

TEST_F(DailyUse, SpacksOwnCloneIsFound) {
  work.run({"sh", "-c",
            "mkdir -p ../home/.spack/package_repos && mv ../upstream "
            "../home/.spack/package_repos/fncqgg4"});
  EXPECT_EQ(check_as_user({}).status, 1);
}

TEST_F(DailyUse, ABaselineKeepsWhatARunDidNotCoverAndTellsOfWhatIsMended) {
  add_recipe(kSite, "app", kTypo);
  add_recipe(kSite, "tool", kTypo);
  check({"--repo", kBuiltin, "--write-baseline", "accepted.json"});
  const std::string whole = work.read("accepted.json");
  EXPECT_THAT(check({"--repo", kBuiltin, "--write-baseline", "accepted.json",
                     "spack_repo/site/packages/app"})
                  .err,
              HasSubstr("kept 1"));
  work.spacklint({"check", "--select", "weak-checksum", "--write-baseline", "accepted.json"});
  EXPECT_EQ(work.read("accepted.json"), whole);

  add_recipe(kSite, "tool", "");
  const Outcome stale = check({"--repo", kBuiltin, "--baseline", "accepted.json"});
  EXPECT_EQ(stale.status, 0);
  EXPECT_THAT(stale.err, HasSubstr("still accepts 1 finding that went away (tool)"));
  check({"--repo", kBuiltin, "--write-baseline", "accepted.json"});
  EXPECT_THAT(work.read("accepted.json"), Not(HasSubstr("tool")));
}

TEST_F(DailyUse, AFloodIsFoldedOnlyForPeople) {
  for (int i = 0; i < 60; ++i) add_recipe(kSite, fmt::format("tool{}", i), kTypo);
  const std::string folded = check({}).out;
  EXPECT_LT(std::ranges::count(folded, '\n'), 90);
  EXPECT_THAT(folded, HasSubstr("    60  unknown-variant"));
  EXPECT_THAT(folded, HasSubstr("--write-baseline"));
  EXPECT_EQ(count_word(check({"--no-fold"}).out, "error"), 60U);
  EXPECT_EQ(count_word(check({"--output-format", "concise"}).out, "error"), 60U);
}

TEST_F(DailyUse, RepoSinceReportsWhatAnUpgradeBreaks) {
  add_recipe(kSite, "tool", "depends_on('lib+fast')");
  work.write("env/spack.yaml", "spack:\n  specs:\n  - lib+fast\n  - absent\n");
  work.git({"-C", "../upstream", "init", "-q"});
  work.git({"-C", "../upstream", "add", "-A"});
  work.git({"-C", "../upstream", "-c", "user.name=t", "-c", "user.email=t@demo.test", "commit",
            "-qm", "x"});
  const Strings upgrade = {"--repo", kBuiltin, "--repo-since", "HEAD"};
  EXPECT_THAT(findings(upgrade), IsEmpty());
  add_recipe(kBuiltin, "lib", "");
  EXPECT_THAT(findings(upgrade), ElementsAre("env/spack.yaml:3", "tool:6"));
  EXPECT_THAT(check({"--repo", kBuiltin, "--repo-since", "v9"}).err, HasSubstr("no commit 'v9'"));
}

TEST_F(DailyUse, ConfigurationIsComparedLikeRecipes) {
  add_recipe(kSite, "tool", kFast);
  work.write("spack.yaml", "spack:\n  specs:\n  - tool+old\n  - tool+fast\n");
  work.commit();
  work.write("spack.yaml", "spack:\n  specs:\n  - tool+new\n  - tool+old\n  - tool+fast\n");
  EXPECT_THAT(findings({"--since", "HEAD"}), ElementsAre("spack.yaml:3"));
  work.commit();
  add_recipe(kSite, "tool", "");
  work.git({"add", "-A"});
  EXPECT_THAT(findings({"--staged"}), ElementsAre("spack.yaml:5"));
}

TEST_F(DailyUse, YamlIsFixedAsItWasSaved) {
  const auto saved = [](std::string_view variant) {
    return fmt::format("\xEF\xBB\xBFspack:  # größe\r\n  specs: ['lib +{}']\r\n", variant);
  };
  work.write("spack.yaml", saved("fsat"));
  check({"--repo", kBuiltin, "--fix", "--unsafe-fixes", "spack.yaml"});
  EXPECT_EQ(work.read("spack.yaml"), saved("fast"));
}

TEST_F(DailyUse, WhyAnswersUnderAnEnvironment) {
  work.write("env/spack.yaml",
             "spack:\n  packages:\n    lib:\n      require: ~fast\n      externals:\n"
             "      - {spec: lib@0.5, prefix: /usr}\n");
  const auto why = [&](const char* spec) {
    return work.spacklint({"why", "--repo", kBuiltin, "--env", "env", spec});
  };
  EXPECT_THAT(why("lib+fast").out,
              HasSubstr("env/spack.yaml:4:16: lib is configured to require ~fast"));
  EXPECT_THAT(why("lib@0.5").out, HasSubstr("with the external lib"));
  EXPECT_EQ(why("lib@1.0").status, 0);
  EXPECT_EQ(why("lib@0.7").status, 1);
}

}  // namespace
}  // namespace spacklint::test
