#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "lint/base/strings.h"
#include "lint/report/formats.h"
#include "lint/source/path.h"

namespace spacklint {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

constexpr std::string_view kHostileText =
    "a\n::error::b\r\x1b[31m </failure> & \"100%0A\" ```` [x](y) {0} [[ATTACHMENT|z]] \xFF";

class CiFormats : public testing::Test {
 protected:
  CiFormats() {
    const Location typo = Location::of({&file, {17, 22}});
    findings.push_back({.rule = "unknown-variant",
                        .package = "demo",
                        .location = typo,
                        .message = "demo has no variant 'shred'",
                        .help = "did you mean 'shared'?",
                        .related = {{Location::of({&file, {0, 4}}), "declared here"}},
                        .fix = Fix{Applicability::Unsafe, {{typo, "shared"}}},
                        .fingerprint = "00ff"});
  }

  Report report() const { return {findings, {&rule}, {"demo", "other"}}; }
  void make_hostile() {
    findings[0].message = findings[0].help = findings[0].related[0].message = kHostileText;
    findings[0].details = {{"log", std::string(kHostileText)}};
  }

  const SourceFile file{absolute_path("my repo,1/package.py"), "pass\nconflicts(\"+shred\")\n"};
  const RuleInfo rule{.name = "unknown-variant",
                      .topic = "names",
                      .summary = "Names no variant",
                      .explanation = "First.\n\nSecond.",
                      .wrong = "bad()",
                      .right = "good()"};
  std::vector<Finding> findings;
};

TEST_F(CiFormats, GithubAnnotatesTheToken) {
  EXPECT_EQ(render_github(report()),
            "::error title=unknown-variant,file=my repo%2C1/package.py,line=2,endLine=2,col=13,"
            "endColumn=18::my repo,1/package.py:2:13: demo has no variant 'shred'"
            "%0Amy repo,1/package.py:1:1: declared here%0Ahelp: did you mean 'shared'?\n");
}

TEST_F(CiFormats, GithubKeepsRecipeTextInsideOneCommand) {
  make_hostile();
  const std::string text = render_github(report());
  EXPECT_EQ(text.find_first_of("\n\r\x1b\xFF"), text.size() - 1);
  EXPECT_THAT(text, HasSubstr("100%250A"));
}

TEST_F(CiFormats, GitlabHasTheRequiredKeys) {
  EXPECT_EQ(nlohmann::json::parse(render_gitlab(report())), nlohmann::json::parse(R"([{
    "check_name": "unknown-variant", "severity": "major", "fingerprint": "00ff",
    "description": "demo has no variant 'shred'; did you mean 'shared'?",
    "location": {"path": "my repo,1/package.py", "lines": {"begin": 2, "end": 2}}}])"));
  EXPECT_EQ(render_gitlab({}), "[]\n");
}

TEST_F(CiFormats, SarifHasHelpRelatedPlacesAndFixes) {
  const nlohmann::json run = nlohmann::json::parse(render_sarif(report()))["runs"][0];
  EXPECT_THAT(run["tool"]["driver"]["rules"][0]["help"]["markdown"].get<std::string>(),
              AllOf(HasSubstr("Second."), HasSubstr("bad()"), HasSubstr("good()")));
  const nlohmann::json& result = run["results"][0];
  EXPECT_EQ(result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"],
            "my%20repo%2C1/package.py");
  EXPECT_EQ(result["relatedLocations"][0]["message"]["text"], "declared here");
  EXPECT_EQ(result["fixes"][0]["artifactChanges"][0]["replacements"], nlohmann::json::parse(R"([{
    "deletedRegion": {"startLine": 2, "startColumn": 13, "endLine": 2, "endColumn": 18},
    "insertedContent": {"text": "shared"}}])"));
}

TEST_F(CiFormats, SarifMessagesHoldNoLinkOrPlaceholder) {
  make_hostile();
  const nlohmann::json log = nlohmann::json::parse(render_sarif(report()));
  EXPECT_THAT(log["runs"][0]["results"][0]["message"]["text"].get<std::string>(),
              AllOf(HasSubstr(R"(\[x\](y) {{0}})"), Not(HasSubstr("\x1b"))));
}

TEST_F(CiFormats, JunitListsPassesAndFailures) {
  EXPECT_THAT(render_junit(report()),
              AllOf(HasSubstr(R"(tests="2" failures="1")"), HasSubstr(R"(name="other"/>)"),
                    HasSubstr(R"(<failure type="unknown-variant" message="demo has no)")));
  findings[0].severity = Severity::Note;
  findings[0].details = {{"spec", "demo@2"}};
  EXPECT_THAT(render_junit(report()),
              AllOf(HasSubstr(R"(tests="3" failures="0")"), HasSubstr(R"(name="demo@2" file=)"),
                    HasSubstr("<system-out>")));
}

TEST_F(CiFormats, JunitKeepsRecipeTextAsText) {
  make_hostile();
  const std::string text = render_junit(report());
  EXPECT_EQ(text.find("</failure>"), text.rfind("</failure>"));
  EXPECT_EQ(text.find_first_of("\r\x1b\xFF"), std::string::npos);
  EXPECT_THAT(
      text, AllOf(HasSubstr("&lt;/failure&gt; &amp; &quot;100"), Not(HasSubstr("[[ATTACHMENT|"))));
}

TEST_F(CiFormats, MarkdownKeepsRecipeTextInsideItsFence) {
  make_hostile();
  const std::string text = render_markdown(report());
  EXPECT_TRUE(
      text.starts_with("**1 finding**\n\n| Rule | Severity | Findings |\n|---|---|--:|\n"
                       "| `unknown-variant` | error | 1 |\n\n`````text\n"));
  EXPECT_EQ(text.find("\n`````\n"), text.size() - 7);
}

TEST_F(CiFormats, MarkdownStaysWithinAJobSummarysLimit) {
  findings.resize(2000, findings[0]);
  const std::string text = render_markdown(report());
  EXPECT_LT(text.size(), 101'000U);
  EXPECT_THAT(text, AllOf(HasSubstr("| error | 2000 |"), HasSubstr("more not shown")));
}

}  // namespace
}  // namespace spacklint
