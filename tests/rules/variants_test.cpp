#include "tests/rules/rule_test.h"

namespace spacklint::test {
namespace {

using Variants = RuleTest;

TEST_F(Variants, AreCheckedInEveryKindOfUse) {
  EXPECT_EQ(
      lint(R"(
depends_on("zlib+a", when="+b")
conflicts("+c")
requires("+d")

@when("+e")
def patch(self):
    pass

@run_after("install", when="+f")
def tidy(self):
    pass

def configure_args(self):
    spec = self.spec
    define = self.define_from_variant
    return ["+g" in spec, spec.satisfies("~h"), spec.variants["i"].value, define("J"),
            self.enable_or_disable("k"), self.with_or_without("x", variant="l"),
            "+m" in spec["zlib"], "^zlib+n" in spec])"),
      (Strings{"unknown-variant a", "unknown-variant b", "unknown-variant c", "unknown-variant d",
               "unknown-variant e", "unknown-variant f", "unknown-variant g", "unknown-variant h",
               "unknown-variant i", "unknown-variant J", "unknown-variant k", "unknown-variant l",
               "unknown-variant m", "unknown-variant n"}));
}

TEST_F(Variants, ATypoGetsASuggestionAndAFixOfThatTokenAlone) {
  repository.add_demo(R"(
variant("checking", default=False, description="Checks")
conflicts('@1  +cheking')  # why)");
  EXPECT_EQ(findings().at(0).help, "did you mean 'checking'?");
  EXPECT_THAT(fixed(), testing::HasSubstr("conflicts('@1  +checking')  # why"));
}

TEST_F(Variants, MayComeFromMixinsLoopsAndSubclasses) {
  repository.add_demo(R"(
for name in ("a", "b"):
    variant(f"with_{name}", default=False, description=name)

def cmake_args(self):
    return ["+cuda +with_b +later build_type=Debug cflags=-g" in self.spec])",
                      "CMakePackage, CudaPackage");
  repository.add("child", R"(variant("later", default=False, description="Later"))", "Demo",
                 "from spack_repo.builtin.packages.demo.package import Demo");
  EXPECT_EQ(reported(), Strings{});
}

TEST_F(Variants, BelongToTheReceiver) {
  EXPECT_EQ(lint(R"(
depends_on("zlib")
depends_on("mpi")

def is_shared(self, spec):
    return "+shared" in spec

def setup_dependent_build_environment(self, env, dependent_spec):
    return "+anything" in dependent_spec

def configure_args(self):
    spec = self.spec["zlib"]
    return ["+shared" in spec, self.is_shared(spec), "+cuda" in self.spec["mpi"],
            "+x" in str(self.spec), "avx" in self.spec.target])"),
            Strings{});
}

TEST_F(Variants, AMethodThatNothingCallsIsTakenToGetItsOwnSpec) {
  EXPECT_EQ(lint(R"(
def add_options(self, spec, options):
    return "+gone" in spec)"),
            Strings{"unknown-variant gone"});
}

TEST_F(Variants, AHelperThatTheRecipeRedefinesIsFollowed) {
  EXPECT_EQ(lint(R"(
def enable_or_disable(self, option, state):
    return f"--{option}={state}"

def configure_args(self):
    return [self.enable_or_disable("seq", True)])"),
            Strings{});
}

TEST_F(Variants, AnUnknownNameSilencesTheRule) {
  EXPECT_EQ(lint(R"(
variant(which("uname")(output=str), default=False, description="Whatever")
conflicts("+linux"))"),
            Strings{});
}

TEST_F(Variants, ALineThatALoopRepeatsIsOneFinding) {
  EXPECT_EQ(lint(R"(
for v in ("1", "2"):
    conflicts("+gone", when=f"@{v}"))"),
            Strings{"unknown-variant gone"});
}

TEST_F(Variants, AValueComparedInsideAGeneralHelperIsNoMistake) {
  repository.add_demo(R"(
variant("std", default="14", values=("14", "17"), description="Standard")

def configure_args(self):
    std = self.spec.variants["std"].value
    return [entry(std), std == "11"])",
                      "AutotoolsPackage", "def entry(value):\n    return value == \"ON\"");
  EXPECT_EQ(reported(), Strings{"unknown-variant-value 11"});
}

}  // namespace
}  // namespace spacklint::test
