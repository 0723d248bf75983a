#include "tests/cli/check_test.h"

#include "lint/base/strings.h"
#include "lint/source/file_tree.h"

namespace spacklint::test {
namespace {

using testing::HasSubstr;

TEST_F(CheckCommand, ShowsAFindingInEachOfTheBasicFormats) {
  scratch.write(kRecipe, recipe_with_typo());
  EXPECT_EQ(
      check({"--output-format", "concise"}).out,
      "site/packages/demo/package.py:8:17: error[unknown-variant] demo has no variant 'shraed'\n");
  const Outcome full = check();
  EXPECT_EQ(full.status, 1);
  EXPECT_THAT(full.out,
              testing::AllOf(HasSubstr("conflicts(\"+shraed\")"), HasSubstr(" ^^^^^^\n"),
                             HasSubstr("did you mean 'shared'?"), testing::Not(HasSubstr("\x1b"))));
  const auto finding = findings().at(0);
  for (const char* key : {"rule", "severity", "package", "path", "line", "column", "end_line",
                          "message", "help", "related", "fix", "fingerprint"})
    EXPECT_TRUE(finding.contains(key)) << key;
  EXPECT_EQ(finding["end_column"], 23);
}

TEST_F(CheckCommand, SaysWhatItCouldNotSee) {
  scratch.write(kRecipe, recipe_with("depends_on(\"zlib+nothing\")"));
  const Outcome alone = check();
  EXPECT_EQ(alone.status, 0);
  EXPECT_THAT(alone.err, HasSubstr("--repo"));
  scratch.write("other/repo.yaml", "repo:\n  namespace: builtin\n");
  scratch.write("other/packages/zlib/package.py", recipe_with("conflicts(\"+ignored\")", "Zlib"));
  const auto found = findings({"site", "--repo", "other"});
  ASSERT_EQ(found.size(), 1U);
  EXPECT_EQ(found[0]["message"], "zlib has no variant 'nothing'");
}

TEST_F(CheckCommand, ChecksALoneFile) {
  scratch.write("alone/package.py", recipe_with_typo());
  EXPECT_EQ(findings({"alone/package.py"}).at(0)["package"], "demo");
}

TEST_F(CheckCommand, ReadsOldDialects) {
  for (const std::string import : {"from spack import *\n", ""}) {
    scratch.write(kRecipe, import + R"(class Demo(Package):
    """A package."""
    url = "http://demo.test/demo-1.0.tar.gz"
    version('1.0', '0123456789abcdef0123456789abcdef')
    variant('debug', default=False, description='Debug')
    depends_on('zlib', '%gcc+debug')

    def install(self, spec, prefix):
        print "installing"
        os.chmod(prefix, 0755)

import os
)");
    const auto found = findings();
    ASSERT_EQ(found.size(), 1U) << found;
    EXPECT_EQ(found[0]["rule"], "weak-checksum");
  }
}

TEST_F(CheckCommand, AnOldImportInASiteRepositoryDoesNotMakeItsConflictsOld) {
  scratch.write(kRecipe, replace_all(recipe_with("depends_on('zlib'); conflicts('zlib@2:')"),
                                     "spack.package", "spack"));
  EXPECT_EQ(check().status, 0);
}

TEST_F(CheckCommand, FollowsAnImportOfAFileBesideTheRecipe) {
  scratch.write("site/packages/demo/common.py",
                "from spack.package import *\nclass Shared(Package):\n    pass\n");
  scratch.write(
      kRecipe, "from common import *\n" + replace_all(recipe_with_typo(), "(Package)", "(Shared)"));
  EXPECT_EQ(findings().at(0)["rule"], "unknown-variant");
}

TEST_F(CheckCommand, ExitsWith2WhenItCannotDoTheJob) {
  const auto expect_refusal = [&](std::vector<std::string> arguments, const char* cause) {
    const Outcome outcome = check(std::move(arguments));
    EXPECT_EQ(outcome.status, 2) << cause;
    EXPECT_THAT(outcome.err, HasSubstr(cause));
  };
  expect_refusal({"nowhere"}, "does not exist");
  expect_refusal({}, "no recipes");
  scratch.write(kRecipe, recipe_with_typo());
  expect_refusal({"--select", "unknown-varient"}, "did you mean 'unknown-variant'?");
  scratch.write("spacklint.toml", "ignroe = []\n");
  expect_refusal({}, "did you mean 'ignore'?");
  scratch.write("site/repo.yaml", "repo:\n  namespace: site\n  api: v9.0\n");
  expect_refusal({"--isolated"}, "v9.0");
}

TEST_F(CheckCommand, RulesAreChosenByFlagsSettingsAndComments) {
  scratch.write(kRecipe, recipe_with_typo());
  EXPECT_EQ(check({"--ignore", "names"}).status, 0);
  EXPECT_EQ(check({"--select", "checksums"}).status, 0);
  EXPECT_EQ(check({"--statistics"}).out, "     1  unknown-variant (1 fixable)\n");
  scratch.write(
      "pyproject.toml",
      "[tool.spacklint.per-path-ignores]\n\"site/packages/demo\" = [\"unknown-variant\"]\n");
  EXPECT_EQ(check().status, 0);
  EXPECT_EQ(check({"--isolated"}).status, 1);
  scratch.write(kRecipe,
                recipe_with("conflicts(\"+shraed\")  # spacklint: ignore[unknown-variant]"));
  EXPECT_EQ(check({"--isolated"}).status, 0);
}

TEST_F(CheckCommand, FailOnErrorLetsWarningsPass) {
  scratch.write(kRecipe, recipe_with("conflicts(\"platform=win32\")"));
  EXPECT_EQ(check().status, 1);
  EXPECT_EQ(check({"--fail-on", "error"}).status, 0);
}

TEST_F(CheckCommand, OutputDoesNotDependOnThreads) {
  for (int i = 0; i < 40; ++i) {
    scratch.write("site/packages/p" + std::to_string(i) + "/package.py",
                  recipe_with("conflicts(\"+gone\")", "P" + std::to_string(i)));
  }
  const auto serial = findings({"--no-cache", "--jobs", "1"});
  EXPECT_EQ(serial.size(), 40U);
  EXPECT_EQ(findings({"--no-cache", "--jobs", "8"}), serial);
}

TEST_F(CheckCommand, DumpGivesTheFacts) {
  scratch.write(kRecipe, recipe_with("depends_on(\"zlib\")"));
  const auto facts = nlohmann::json::parse(scratch.spacklint({"dump"}).out);
  EXPECT_EQ(facts["versions"]["1.0"]["url"], "https://demo.test/demo-1.0.tar.gz");
  EXPECT_EQ(facts["variants"], nlohmann::json::array({"build_system", "shared"}));
  EXPECT_EQ(facts["dependencies"], nlohmann::json::array({"zlib"}));
  EXPECT_TRUE(facts["unknown"].empty());
}

TEST_F(CheckCommand, DumpNamesWhatIsUnknownBeyondItsKeys) {
  scratch.write(kRecipe, recipe_with("conflicts(open(\"bad.txt\").read())"));
  const auto facts = nlohmann::json::parse(scratch.spacklint({"dump"}).out);
  EXPECT_EQ(facts["also_unknown"], nlohmann::json::array({"conflicts"}));
}

TEST_F(CheckCommand, TheManualsPageOfRulesIsCurrent) {
  EXPECT_EQ(scratch.spacklint({"rule", "--manual"}).out,
            read_regular_file(SPACKLINT_SOURCE_DIR "/docs/rules.md", limits::kFileBytes))
      << "run: build/spacklint rule --manual > docs/rules.md";
}

}  // namespace
}  // namespace spacklint::test
