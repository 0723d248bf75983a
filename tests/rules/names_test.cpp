#include "tests/rules/rule_test.h"

namespace spacklint::test {
namespace {

using Names = RuleTest;

TEST_F(Names, ACompilerIsBuiltWithACompilerToo) {
  repository.add("nvc", R"(
url = "https://demo.test/nvc-1.0.tar.gz"
provides("c")
depends_on("c", type="build")
conflicts("%gcc@:4"))");
  EXPECT_EQ(reported("nvc"), Strings{});
}

TEST_F(Names, LookUpsSeeWhatIsLinkedButNothingBelowABuildDependency) {
  const std::string method =
      "\ndef configure_args(self):\n    return [self.spec['zlib:static'].prefix]";
  EXPECT_EQ(lint("depends_on('python')" + method), Strings{});
  EXPECT_EQ(lint("depends_on('python', type='build')" + method),
            Strings{"undeclared-dependency zlib"});
}

TEST_F(Names, BelowARecipeThatIsNotUnderstoodOnlyPackagesCanHide) {
  repository.add("murky", "has_code = False\ndepends_on(open('needs.txt').read())");
  EXPECT_EQ(lint(R"(
depends_on("murky")

def configure_args(self):
    return [self.spec["zlib"].prefix, self.spec["X11"].prefix])"),
            Strings{"undeclared-dependency X11"});
}

TEST_F(Names, AShortCompilersNameIsNotFixedIntoAnother) {
  repository.add_demo("conflicts('%flang')");
  const Finding finding = findings().at(0);
  EXPECT_EQ(finding.severity, Severity::Warning);
  EXPECT_FALSE(finding.fix);
}

TEST_F(Names, ALookUpUnderARetiredVariantNeverRuns) {
  EXPECT_EQ(lint(R"(
variant("ecw", default=False, description="Not packaged yet")
conflicts("+ecw")

def configure_args(self):
    return [self.spec["ecw"].prefix] if "+ecw" in self.spec else [])"),
            Strings{});
}

TEST_F(Names, ATableOfLookUpsMayBeFilteredInWaysThatAreNotFollowed) {
  EXPECT_EQ(lint(R"(
depends_on("zlib")

def configure_args(self):
    direct = [edge.name for edge in self.spec.dependencies()]
    for name in ("zlib", "ml"):
        if name in direct:
            print(self.spec[name].prefix))"),
            Strings{});
}

TEST_F(Names, AConflictMayNameThePackageThatAVariantBundles) {
  EXPECT_EQ(lint(R"(
variant("zlib", default=False, description="Bundle zlib")
conflicts("zlib", when="+zlib"))"),
            Strings{});
}

TEST_F(Names, AConditionOnAMissingPackageIsAWarningAndADependencyAnError) {
  repository.add_demo("conflicts('%xl_r')\ndepends_on('nowhere')");
  EXPECT_THAT(findings(),
              testing::ElementsAre(testing::Field(&Finding::severity, Severity::Warning),
                                   testing::Field(&Finding::severity, Severity::Error)));
}

TEST_F(Names, SpackStillExportsTheGenericPackageClass) {
  repository.write("../build_systems/__init__.py", "");
  repository.add_demo("def install(self, spec, prefix):\n    make()", "Package");
  EXPECT_EQ(reported(), Strings{});
  repository.add_demo("", "MesonPackage");
  EXPECT_EQ(reported(), Strings{"undefined-name MesonPackage"});
}

TEST_F(Names, AnyPackageMayDefineInstall) {
  repository.add_demo("def install(self, spec, prefix):\n    pass", "PythonPackage",
                      "from spack_repo.builtin.build_systems.python import PythonPackage");
  EXPECT_EQ(reported(), Strings{});
}

TEST_F(Names, AnAliasOfFormatFillsInFields) {
  EXPECT_EQ(lint(R"(
def configure_args(self):
    fmt = self.spec.format
    return [fmt("--prefix={prefix}")])"),
            Strings{});
}

TEST_F(Names, OtherVersionsThanTheDeclaredOnesMayBeMeant) {
  EXPECT_EQ(lint(R"(
provides("mpi@:3", when="@3:")
license("MIT", when="@3:")
conflicts("@3:")
depends_on("zlib", when="@:0.9"))"),
            Strings{});
  repository.add("demo", R"(
git = "https://demo.test/demo.git"
version("develop", branch="develop")
depends_on("zlib", when="@:2"))");
  EXPECT_EQ(reported(), Strings{});
}

TEST_F(Names, TwoNamesOfOneFileShareItsChecksum) {
  const std::string versions =
      version_line("3.1") + replace_all(version_line("3.1"), "\"3.1\"", "\"3.1.0\"");
  EXPECT_THAT(lint(versions), testing::ElementsAre(testing::StartsWith("duplicate-checksum")));
  EXPECT_EQ(lint(versions +
                 "def url_for_version(self, v):\n    return f'https://demo.test/{v.up_to(2)}.zip'"),
            Strings{});
}

TEST_F(Names, AUrlThatIgnoresTheVersionMakesNoAlias) {
  EXPECT_THAT(lint(version_line("3.1") + replace_all(version_line("3.1"), "\"3.1\"", "\"3.2\"") +
                   "def url_for_version(self, v):\n    return 'https://demo.test/3.1.zip'"),
              testing::ElementsAre(testing::StartsWith("duplicate-checksum")));
}

TEST_F(Names, AMethodThatSpackDroppedIsNoMisspelling) {
  EXPECT_EQ(lint("def check(self):\n    self.run_test('demo')"),
            Strings{"deprecated-api self.run_test"});
}

TEST_F(Names, APlaceholderIsMalformedAndNoDuplicate) {
  EXPECT_EQ(lint("version('3', sha256='x')\nversion('4', sha256='x')"),
            Strings(2, "malformed-checksum x"));
}

TEST_F(Names, ABrokenSpecInAFormatTemplateIsNotYetASpec) {
  EXPECT_EQ(lint(R"(
depends_on("zlib")

def configure_args(self):
    return ["^%s" % name in self.spec for name in ("zlib",)])"),
            Strings{});
}

TEST_F(Names, FilesBesideTheRecipeAreAccountedFor) {
  repository.add_demo("patch('used.patch')");
  repository.write("demo/used.patch", "");
  repository.write("demo/stray.patch", "");
  EXPECT_EQ(reported(), Strings{"unused-patch-file "});
}

TEST_F(Names, TheClassIsNamedAfterThePackage) {
  repository.write("demo/package.py",
                   "from spack.package import *\nclass Other(Package):\n    '''Text.'''\n");
  EXPECT_THAT(reported(), testing::Contains("missing-class Other"));
}

TEST_F(Names, EnvironmentMethodsBelongInABuilderThatIsThere) {
  repository.add_demo("def setup_build_environment(self, env):\n    pass", "CMakePackage",
                      "from spack_repo.builtin.build_systems import cmake\n"
                      "class CMakeBuilder(cmake.CMakeBuilder):\n    pass");
  EXPECT_EQ(reported(), Strings{"misplaced-method setup_build_environment"});
}

}  // namespace
}  // namespace spacklint::test
