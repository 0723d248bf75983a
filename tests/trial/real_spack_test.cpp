#include <gmock/gmock.h>

#include "lint/base/regex.h"
#include "lint/base/strings.h"
#include "lint/source/path.h"
#include "tests/trial/toy_site.h"
#include "trial/run/task.h"

namespace spacklint::test {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;

/// The process id that `make forever` has written to a log.
std::string sleeper_in(const std::string& log) {
  const auto match = Regex(R"(sleeping as (\d+))").search(log);
  return match ? std::string((*match)[1]) : "";
}

TEST_F(RealSpack, BuildsTheToysAndPointsAtEachKindOfFailure) {
  std::vector<std::string> arguments = {"build", "greet", "wave"};
  for (const ExpectedFailure& expected : expected_failures()) arguments.push_back(expected.spec);
  Report report = trial(arguments);
  ASSERT_EQ(report.status, 1) << report.err;
  EXPECT_THAT(report.err, HasSubstr("of which 2 passed"));
  ASSERT_EQ(report.findings.size(), expected_failures().size());
  for (const ExpectedFailure& expected : expected_failures()) {
    const nlohmann::json& finding = report.findings[expected.spec];
    SCOPED_TRACE(finding.dump(2));
    EXPECT_EQ(finding["rule"], expected.rule);
    EXPECT_EQ(finding["path"], expected.path);
    EXPECT_THAT(pointed_at(finding), StartsWith(expected.points_at));
    EXPECT_THAT(finding["message"], HasSubstr(expected.says));
    EXPECT_NE(trial::read_tail(finding["details"]["log"]), "");
    EXPECT_THAT(finding["details"]["spack"], StartsWith(classic ? "0." : "1."));
  }
}

TEST_F(RealSpack, RepeatsAFailureFromAnotherFolder) {
  site.write("../elsewhere/empty", "");
  Report first =
      report_of(site.run({"env", "-C", "../elsewhere", SPACKLINT_BINARY, "trial", "concretize",
                          "wave+future", site.path(kWave), "--repo=../work/spack_repo/builtin",
                          "--spack-config=../work/config", "--output-format=json"}));
  ASSERT_EQ(first.findings.size(), 1U) << first.err;
  const std::string repeat = first.findings["wave+future"]["details"]["repeat"];
  const std::string on_path = "PATH=" + trial::shell_line({parent_path(SPACKLINT_BINARY)});
  const Outcome again = site.run({"sh", "-c", on_path + ":$PATH; cd /; " + repeat});
  EXPECT_EQ(again.status, 1) << again.err;
  EXPECT_THAT(again.out, HasSubstr("wave+future cannot be concretized"));
}

TEST_F(RealSpack, ABaselineKeepsAFailureUntilItsSpecPasses) {
  const auto write_baseline = [&](const std::string& spec) {
    EXPECT_EQ(trial({"concretize", spec, "--write-baseline=known.json"}).status, 0);
    return site.read("known.json");
  };
  EXPECT_THAT(write_baseline("wave+future"), HasSubstr("trial-unsatisfiable"));
  EXPECT_EQ(trial({"concretize", "wave+future", "--baseline=known.json"}).status, 0);
  EXPECT_THAT(write_baseline("wave"), HasSubstr("trial-unsatisfiable"));
  edit(kWave, "greet@3:", "greet@1:");
  EXPECT_THAT(write_baseline("wave+future"), testing::Not(HasSubstr("trial-unsatisfiable")));
}

TEST_F(RealSpack, ACommentAcceptsAFailure) {
  site.write(kWave, site.read(kWave) + "# spacklint: ignore-file[trial-unsatisfiable]\n");
  const Report report = trial({"concretize", "wave+future"});
  EXPECT_EQ(report.status, 0) << report.err;
  EXPECT_THAT(report.err, HasSubstr("of which 0 passed"));
}

TEST_F(RealSpack, RunsTestsOnlyWhenAsked) {
  Report report = trial({"build", "greet", "--tests"});
  EXPECT_EQ(report.findings["greet"]["rule"], "trial-build-failed") << report.err;
  EXPECT_THAT(report.findings["greet"]["message"], HasSubstr("toy should have spoken"));
}

TEST_F(RealSpack, NeverPassesOnAnOldInstallOrDownload) {
  // Building wave leaves greet installed, as its dependency.
  ASSERT_EQ(trial({"build", "wave"}).status, 0);
  // Spack's hash ignores the URL, so the old install of greet still matches after this edit.
  edit(kGreet, "/toy-2.0.tar.gz", "/gone/toy-2.0.tar.gz");
  Report report = trial({"build", "greet", "wave"});
  EXPECT_EQ(report.findings["greet"]["rule"], "trial-fetch-failed") << report.err;
  EXPECT_THAT(report.err, HasSubstr("wave passed"));
}

TEST_F(RealSpack, NeverPassesOnAnExternal) {
  edit("config/packages.yaml", R"("gmake": {)",
       R"("wave": {"buildable": false, "externals": [{"spec": "wave@2.0", "prefix": "/usr"}]},
          "gmake": {)");
  edit(kWave, R"(depends_on("greet"))", R"(depends_on("greet@4:"))");
  Report report = trial({"concretize", "wave", "greet", "--jobs=1"});
  ASSERT_EQ(report.findings.size(), 1U) << report.err;
  EXPECT_THAT(pointed_at(report.findings["wave"]), StartsWith(R"(depends_on("greet@4:"))"));
}

TEST_F(RealSpack, FetchesFromMirrorsOnlyIfTold) {
  EXPECT_EQ(trial({"build", "greet", "--mirror-only"}).findings["greet"]["rule"],
            "trial-fetch-failed");
  const std::string digest = site.run({"sha256sum", "served/toy-2.0.tar.gz"}).out.substr(0, 64);
  site.write("../mirror/_source-cache/archive/" + digest.substr(0, 2) + "/" + digest + ".tar.gz",
             site.read("served/toy-2.0.tar.gz"));
  const Report report = trial({"build", "greet@1.9", "--mirror-only", "--mirror=../mirror"});
  EXPECT_EQ(report.status, 0) << report.out << report.err;
}

TEST_F(RealSpack, ChangesNeitherTheUsersFilesNorTheCheckout) {
  site.write("../user/.spack/config.yaml", "config: {this is: not valid}");
  site.write("config/config.yaml", "config:\n  install_tree: {root: " + site.path("opt") +
                                       "}\n  source_cache: " + site.path("sources") + "\n");
  site.write("../started", "");
  std::vector<std::string> command = trial_command({"build", "wave"});
  command.insert(command.begin(), {"env", "HOME=" + site.path("../user")});
  const Outcome outcome = site.run(command);
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  const std::string spack_root = parent_path(parent_path(spack));
  EXPECT_EQ(site.run({"find", ".", "../user", spack_root, "-newer", "../started"}).out, "");
}

TEST_F(RealSpack, SharesASolveOnlyWhereEachVerdictStaysTrue) {
  Report together = trial({"concretize", "greet", "wave", "--jobs=1"});
  EXPECT_EQ(together.status, 0) << together.err;
  EXPECT_NE(site.read("../the logs/1-greet-and-others.log"), "");
  EXPECT_EQ(site.read("../the logs/2-wave.log"), "");

  // Solved alone, wave cannot change greet's sticky variant. Solved together with greet+loud, it
  // would wrongly pass.
  edit(kGreet, R"(description="Shout")", R"(description="Shout", sticky=True)");
  edit(kWave, R"(depends_on("greet"))", R"(depends_on("greet"); conflicts("^greet~loud"))");
  Report sticky = trial({"concretize", "greet+loud", "wave", "--jobs=1"});
  EXPECT_THAT(sticky.err, HasSubstr("greet+loud passed"));
  EXPECT_EQ(sticky.findings["wave"]["rule"], "trial-unsatisfiable");
}

TEST_F(RealSpack, MarksWhatTheBaseRevisionFailsToo) {
  site.commit();
  edit(kWave, R"(depends_on("greet"))", R"(depends_on("greet"); conflicts("+old"))");
  Report report = trial({"concretize", "wave+old", "wave+future", "--since=main"});
  const nlohmann::json& fresh = report.findings["wave+old"];
  const nlohmann::json& old = report.findings["wave+future"];
  ASSERT_EQ(report.status, 1) << report.err;
  EXPECT_EQ(fresh["details"]["base"], "passes");
  EXPECT_EQ(fresh["severity"], "error");
  EXPECT_EQ(old["details"]["base"], "fails too");
  EXPECT_EQ(old["severity"], "warning");
}

TEST_F(RealSpack, PointsAtTheLineOfARecipeThatRaises) {
  edit(kGreet, R"(patch("typo.patch")", R"(pacth("typo.patch")");
  Report report = trial({"concretize", "wave"});
  ASSERT_EQ(report.findings["wave"]["rule"], "trial-recipe-error") << report.out << report.err;
  EXPECT_THAT(pointed_at(report.findings["wave"]), StartsWith("pacth("));
}

TEST_F(RealSpack, BlamesNoRecipeWhenSpackCanSolveNothing) {
  edit("config/packages.yaml", R"("gmake": {)", R"("all": {"require": "%gcc@99"}, "gmake": {)");
  const Report report = trial({"concretize", "greet"});
  EXPECT_EQ(report.status, 2) << report.out;
  EXPECT_THAT(report.findings, IsEmpty());
  EXPECT_THAT(report.err, HasSubstr("--scope"));
}

TEST_F(RealSpack, BlamesNoRecipeForABrokenScope) {
  site.write("config/packages.yaml", "packages: [");
  const Report report = trial({"concretize", "greet"});
  EXPECT_EQ(report.status, 2) << report.out;
  EXPECT_THAT(report.err, HasSubstr("packages.yaml"));
}

TEST_F(RealSpack, EndsEveryProcessAtTheTimeLimit) {
  Report report = trial({"build", "greet+slow", "--timeout=25"});
  EXPECT_EQ(report.findings["greet+slow"]["rule"], "trial-timed-out") << report.err;
  const std::string sleeper = sleeper_in(site.read("../the logs/1-greet.log"));
  ASSERT_NE(sleeper, "");
  EXPECT_TRUE(eventually([&] { return has_ended(sleeper); }));
  EXPECT_THAT(pointed_at(report.findings["greet+slow"]), StartsWith("Executable("));
}

TEST_F(RealSpack, KeepsFinishedVerdictsWhenInterrupted) {
  const std::string command =
      trial::shell_line(trial_command({"build", "greet@1.9", "greet+slow", "wave", "--jobs=1"}));
  Report report = report_of(site.run({"sh", "-c", command + R"( &
      until grep -qs 'sleeping as' '../the logs/2-greet.log' || ! kill -0 $!; do sleep 0.1; done
      kill -INT $!; wait $!)"}));
  EXPECT_EQ(report.status, 2);
  EXPECT_THAT(report.err, HasSubstr("Interrupted, with 2 trials left"));
  ASSERT_EQ(report.findings.size(), 1U);
  EXPECT_EQ(report.findings["greet@1.9"]["rule"], "trial-fetch-failed");
  EXPECT_TRUE(
      eventually([&] { return has_ended(sleeper_in(site.read("../the logs/2-greet.log"))); }));
}

}  // namespace
}  // namespace spacklint::test
