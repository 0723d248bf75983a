#include "lint/base/strings.h"
#include "tests/adoption/site.h"

namespace spacklint::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

class PullRequestTest : public SiteTest {
 protected:
  PullRequestTest() { work.git({"checkout", "-qb", "topic"}); }

  /// Commits the work, and runs `ci/pull-request` on it. `settings` are environment variables, as
  /// `NAME=value`.
  Outcome judge(const std::string& jobs, std::vector<std::string> settings = {}) const {
    work.commit();
    settings.insert(settings.begin(), {"env", "GITHUB_ACTIONS=", "SPACKLINT=" SPACKLINT_BINARY});
    settings.insert(settings.end(), {SPACKLINT_SOURCE_DIR "/ci/pull-request", "main", jobs});
    return work.run(settings);
  }
};

TEST_F(PullRequestTest, PassesAChangeThatAddsNothing) {
  write_app("license('MIT')");
  EXPECT_EQ(judge("check").status, 0);
  EXPECT_EQ(work.read("spacklint-reports/check.gitlab.json"), "[]\n");
}

TEST_F(PullRequestTest, WritesEveryReport) {
  write_app(kTypo);
  EXPECT_EQ(judge("check").status, 1);
  for (const std::string suffix : {"sarif", "gitlab.json", "junit.xml", "md"}) {
    EXPECT_THAT(work.read("spacklint-reports/check." + suffix),
                testing::AllOf(HasSubstr("fsat"), Not(HasSubstr("'old'"))));
  }
}

TEST_F(PullRequestTest, AChangeCannotSwitchOffItsOwnCheck) {
  write_app(kTypo);
  work.write("spacklint.toml", R"(exclude = ["*"])");
  work.write("my site/spacklint.toml", R"(exclude = ["*"])");
  EXPECT_EQ(judge("check").status, 1);
}

TEST_F(PullRequestTest, OnGithubRecipeTextGivesNoCommand) {
  write_app(std::string(kTypo) + "  # ##[error]forged");
  const Outcome outcome = judge("check", {"GITHUB_ACTIONS=true", "GITHUB_STEP_SUMMARY=../summary"});
  EXPECT_EQ(outcome.status, 1);
  ASSERT_THAT(outcome.out, StartsWith("::stop-commands::"));
  const std::string resume = "\n::" + outcome.out.substr(17, outcome.out.find('\n') - 17) + "::\n";
  const std::string obeyed = outcome.out.substr(outcome.out.find(resume) + resume.size());
  EXPECT_THAT(split(trim(obeyed), '\n'), ElementsAre(StartsWith("::error title=unknown-variant,")));
  EXPECT_THAT(obeyed, Not(HasSubstr("forged")));
  EXPECT_THAT(work.read("../summary"), HasSubstr("| `unknown-variant` | error | 1 |"));
}

TEST_F(PullRequestTest, RefusesAnUnknownJobAndALinkedReportFolder) {
  EXPECT_THAT(judge("check,lint").err, HasSubstr("no job 'lint'"));
  work.run({"ln", "-s", "..", "spacklint-reports"});
  const Outcome outcome = judge("check");
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("is a link"));
}

}  // namespace
}  // namespace spacklint::test
