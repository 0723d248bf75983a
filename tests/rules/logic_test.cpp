#include "tests/rules/rule_test.h"

namespace spacklint::test {
namespace {

using Logic = RuleTest;

TEST_F(Logic, AClashNamesItsLinesAndAWitness) {
  repository.add_demo("depends_on('zlib@1.3', when='@2')\ndepends_on('zlib@1.2', when='@1:2')");
  const Finding finding = findings().at(0);
  EXPECT_EQ(finding.message, "at @=2.0, line 13 needs zlib@1.3 and line 14 needs zlib@1.2");
  EXPECT_EQ(finding.severity, Severity::Error);
  EXPECT_EQ(finding.location.begin.line, 14);
  EXPECT_EQ(finding.related.at(0).location.begin.line, 13);
  EXPECT_EQ(finding.details.at(0).second, "demo@=2.0");
}

TEST_F(Logic, OneCauseIsOneFindingWhateverTheVersions) {
  repository.add_demo(
      "depends_on('zlib+shared')\ndepends_on('zlib~shared')\ndepends_on('python', when='@1')");
  const auto before = findings();
  ASSERT_EQ(before.size(), 1U);
  repository.add_demo(version_line("3.0") + "depends_on('zlib+shared')\ndepends_on('zlib~shared')");
  EXPECT_EQ(findings().at(0).fingerprint, before[0].fingerprint);
}

TEST_F(Logic, ALineThatClashesWithTwoOthersHasTwoFindings) {
  EXPECT_EQ(lint("depends_on('zlib@1.3', when='@2')\ndepends_on('zlib@1.3', when='@1')\n"
                 "depends_on('zlib@1.2')"),
            Strings(2, "conflicting-dependencies depends_on('zlib@1.2')"));
}

TEST_F(Logic, LosingAnOptionOfSomeVersionsIsAWarning) {
  repository.add_demo(R"(
variant("fast", default=False, description="Fast")
depends_on("zlib@1.2", when="@1")
depends_on("zlib@1.3", when="+fast"))");
  const Finding finding = findings().at(0);
  EXPECT_EQ(finding.severity, Severity::Warning);
  EXPECT_EQ(finding.details.at(0).second, "demo@=1.0 +fast");
}

TEST_F(Logic, ConstraintsThatAreKeptApartAreCorrect) {
  EXPECT_EQ(lint(R"(
variant("cxxstd", default="14", values=("14", "17"), description="Standard")
depends_on("zlib cxxstd=14", when="cxxstd=14")
depends_on("zlib cxxstd=17", when="cxxstd=17")

variant("fast", default=False, when="@2:", description="Fast")
depends_on("zlib@1.2", when="@1")
depends_on("zlib@1.3", when="+fast")

variant("old", default=False, description="Old")
conflicts("+old", when="@2")
depends_on("python@3.12", when="@2")
depends_on("python@3.7", when="+old"))"),
            Strings{});
}

TEST_F(Logic, DeliberateLimitsAreNotErrors) {
  EXPECT_EQ(lint(R"(
conflicts("@1.0", msg="Withdrawn")
variant("gui", default=False, description="Broken")
conflicts("+gui")

variant("std", default="14", values=("14", "17"), multi=True, description="Standards")
for std in ("14", "17"):
    depends_on(f"zlib cxxstd={std}", when=f"std={std}"))"),
            Strings{});
}

TEST_F(Logic, ALoopThatAlsoMakesLiveConditionsIsLeftAlone) {
  const std::string loop = R"(
variant("fast", default=False, when="@2:", description="Fast")
with when("+fast"):
    for versions in VERSIONS:
        with when(versions):
            depends_on("zlib"))";
  EXPECT_EQ(lint(replace_all(loop, "VERSIONS", "('@1', '@2')")), Strings{});
  EXPECT_EQ(lint(replace_all(loop, "VERSIONS", "('@1', '@1.0')")),
            Strings{"contradictory-condition @1"});
}

TEST_F(Logic, ADeadBlockIsReportedOnceAtItsHeading) {
  EXPECT_EQ(lint(R"(
variant("fast", default=False, when="@2:", description="Fast")
with when("@1 ~fast"):
    depends_on("zlib")
    depends_on("python", when="platform=linux"))"),
            Strings{"contradictory-condition @1 ~fast"});
}

TEST_F(Logic, ATestThatADependencyRulesOutIsDead) {
  EXPECT_EQ(lint("depends_on('python@3.8:')\ndepends_on('zlib', when='^python@:3.7')"),
            Strings{"contradictory-condition ^python@:3.7"});
  EXPECT_EQ(lint("depends_on('python@3.8:')\nconflicts('^python@:3.7')"), Strings{});
}

TEST_F(Logic, AnEarlyReturnGuardsWhatFollows) {
  EXPECT_EQ(lint(R"(
def configure_args(self):
    if self.spec.satisfies("@2:"):
        return []
    return ["--x"] if self.spec.satisfies("@3:") else [])"),
            Strings{"contradictory-condition @3:"});
}

TEST_F(Logic, AFindingReachesIntoTheDependencysRecipe) {
  repository.add_demo("depends_on('zlib@1.2+optimize')");
  EXPECT_EQ(findings().at(0).related.at(0).location.path, DemoRepository::path_of("zlib"));
}

TEST_F(Logic, AProofThatNeedsDeclaredVersionsSaysSo) {
  repository.add_demo("depends_on('python@3.8:')\ndepends_on('python@:3.11')");
  EXPECT_THAT(findings().at(0).message,
              testing::EndsWith("given the versions that python declares"));
}

}  // namespace
}  // namespace spacklint::test
