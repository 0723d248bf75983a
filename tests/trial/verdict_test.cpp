#include <gmock/gmock.h>

#include <filesystem>

#include "lint/base/strings.h"
#include "lint/repo/workspace.h"
#include "rules/trial_subject.h"
#include "tests/trial/toy_site.h"
#include "trial/verdict/spack_log.h"

namespace spacklint::test {
namespace {

using testing::HasSubstr;
using testing::StartsWith;
using trial::TrialVerdict;

constexpr const char* kTrialTests = SPACKLINT_SOURCE_DIR "/tests/trial";

/// A fixture with the output that record.py recorded from a real Spack. The test's parameter is
/// that Spack's release.
class Recorded : public testing::TestWithParam<std::string> {
 protected:
  Recorded() {
    const std::string site = std::string(kTrialTests) + "/site";
    for (const auto& entry : std::filesystem::recursive_directory_iterator(site)) {
      if (!entry.is_regular_file()) continue;
      const std::string text = replace_all(trial::read_tail(entry.path()), "@SHA256@", kDigest);
      files_.write("/site" + entry.path().string().substr(site.size()),
                   replace_all(text, "@SERVER@", "http://127.0.0.1:8000"));
    }
    if (GetParam().starts_with("0.")) {
      files_.write("/site/spack_repo/toys/repo.yaml", "repo: {namespace: toys}");
    }
    workspace_.emplace(files_, WorkspacePlan{.lookup_repositories = {"/site/spack_repo/builtin"}});
  }

  std::string recorded(const std::string& spec, const char* part) const {
    return recordings_.at(spec).at(part);
  }
  TrialVerdict verdict(const std::string& spec, const trial::Ending& ending = {}) const {
    return trial::judge(recorded(spec, "events"), recorded(spec, "log"), ending,
                        {"/site/spack_repo/toys", "/site/spack_repo/builtin"});
  }
  Finding finding(const std::string& spec, const TrialVerdict& verdict,
                  const std::optional<TrialVerdict>& at_base = {}) {
    const trial::Trial tried{spec, spec.substr(0, spec.find_first_of("+@")),
                             &workspace_->index_at("/site/spack_repo/toys")};
    const trial::Failure failure{&tried, verdict, assign_blame(tried, verdict), at_base};
    const std::vector<Finding> found = apply_rules(every_rule(), TrialSubject(failure));
    EXPECT_EQ(found.size(), 1U);
    return found.at(0);
  }
  static std::string text_at(const Location& location) {
    return location.source_line.substr(location.begin.column - 1);
  }

 private:
  const std::string kDigest = std::string(64, 'a');
  nlohmann::json recordings_ = nlohmann::json::parse(
      trial::read_tail(std::string(kTrialTests) + "/recorded/" + GetParam() + ".json"));
  MemoryTree files_;
  std::optional<Workspace> workspace_;
};

INSTANTIATE_TEST_SUITE_P(Spack, Recorded, testing::Values("0.23", "1.1", "1.2"),
                         [](const auto& info) { return replace_all(info.param, ".", "_"); });

TEST_P(Recorded, APassIsAPass) { EXPECT_EQ(verdict("wave").outcome, trial::Outcome::Passed); }

TEST_P(Recorded, EachFailurePointsAtItsLine) {
  for (const ExpectedFailure& expected : expected_failures()) {
    SCOPED_TRACE(expected.spec);
    const Finding found = finding(expected.spec, verdict(expected.spec));
    EXPECT_EQ(found.rule, expected.rule);
    EXPECT_EQ(found.location.path, "/site/" + expected.path);
    EXPECT_THAT(text_at(found.location), StartsWith(expected.points_at));
    EXPECT_THAT(found.message, HasSubstr(expected.says));
  }
}

TEST_P(Recorded, AFailedDependencyShowsItsOwnLine) {
  const Finding found = finding("wave+old", verdict("wave+old"));
  ASSERT_EQ(found.related.size(), 1U);
  EXPECT_THAT(text_at(found.related[0].location), StartsWith(R"(version("1.9")"));
}

TEST_P(Recorded, ARefusalComesWithTheProof) {
  const Finding found = finding("wave+future", verdict("wave+future"));
  ASSERT_EQ(found.related.size(), 2U);
  EXPECT_EQ(found.related[0].message, "wave +future needs greet@3:");
  EXPECT_THAT(found.related[1].message, StartsWith("greet declares no version that matches @"));
}

TEST_P(Recorded, AFailedTestQuotesItsOutput) {
  EXPECT_THAT(finding("greet", verdict("greet")).message,
              HasSubstr("fails its tests: FAIL: toy should have spoken"));
}

TEST_P(Recorded, ATimeOutPointsAtTheLineThatWasRunning) {
  const Finding found = finding("greet+slow", verdict("greet+slow", {.timed_out = true}));
  EXPECT_EQ(found.rule, "trial-timed-out");
  EXPECT_THAT(found.message, HasSubstr("in its build phase"));
  EXPECT_THAT(text_at(found.location), StartsWith(R"(Executable("make")("forever"))"));
}

TEST_P(Recorded, ARunThatIsCutShortIsLostAndNeverAPass) {
  const std::string events = recorded("wave", "events");
  for (std::size_t size = 0; size + 2 < events.size(); ++size) {
    const TrialVerdict cut = trial::judge(events.substr(0, size), "", {.how = "killed"}, {});
    ASSERT_EQ(cut.outcome, trial::Outcome::Lost) << size;
    ASSERT_EQ(cut.reason(), "killed");
  }
}

TEST_P(Recorded, AFailureWhileSlurmEndsTheTaskIsNotTheRecipes) {
  const trial::Ending cancelled{.how = "CANCELLED", .cut_short = true};
  EXPECT_EQ(finding("greet+typo", verdict("greet+typo", cancelled)).rule, "trial-lost");
}

TEST_P(Recorded, OnlyTheSameFailureAtTheBaseSoftensAFinding) {
  const TrialVerdict typo = verdict("greet+typo");
  const Finding same = finding("greet+typo", typo, typo);
  EXPECT_EQ(same.severity, Severity::Warning);
  EXPECT_THAT(same.message, HasSubstr("the base revision fails the same way"));
  for (const char* other : {"greet+raises", "greet+stale", "wave"}) {
    EXPECT_EQ(finding("greet+typo", typo, verdict(other)).severity, Severity::Error);
  }
}

TEST(SpackLog, ForgetsWhatDiffersBetweenRuns) {
  EXPECT_EQ(
      trial::without_paths("/tmp/a/b.c: error in x-" + std::string(32, 'q') + " at http://h/p"),
      "b.c: error in x at http://h/p");
}

TEST(SpackLog, KeepsAHugeLogOutOfTheReport) {
  std::string log = "error: " + std::string(100'000, 'x') + "\n";
  for (int i = 0; i < 1000; ++i) log += "a.c:1: error: again\r\n";
  const std::string lines = trial::read_install_log(log).telling_lines;
  EXPECT_THAT(lines, StartsWith("error: xxx"));
  EXPECT_LT(lines.size(), 1000U);
}

TEST(SpackLog, PassesOverEventsThatAreNotTheDrivers) {
  const TrialVerdict verdict = trial::judge(
      "[1]\n{\"event\": 3}\n\xff\n{\"event\": \"step\", \"step\": 1}\n", "", {.how = "ended"}, {});
  EXPECT_EQ(verdict.outcome, trial::Outcome::Lost);
}

}  // namespace
}  // namespace spacklint::test
