#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "lint/base/strings.h"
#include "tests/support/git_scratch.h"

namespace spacklint::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::UnorderedElementsAreArray;

constexpr std::string_view kDemo = R"(
    url = "https://demo.test/demo-2.0.tar.gz"
    version("2.0", sha256="2" * 64)
    version("1.0", sha256="1" * 64)
    variant("mpi", default=False, description="MPI")
    variant("shared", default=True, description="Shared")
    variant("io", default="posix", values=("posix", "hdf"), description="I/O")
    depends_on("lib", when="+mpi")
    patch("old.patch", when="@1")
    conflicts("+mpi", when="~shared")
)";

/// A fixture with a committed repository of `demo` and `lib`. Tests change it and plan trials for
/// the change.
class Planning : public testing::Test {
 protected:
  Planning() {
    repo.write("repo.yaml", "repo: {namespace: builtin}");
    write("demo", kDemo);
    repo.write("packages/demo/old.patch", "old");
    write("lib", R"(
    url = "https://demo.test/lib-1.0.tar.gz"
    version("1.0", sha256="1" * 64)
)");
    repo.commit();
  }

  void write(const std::string& name, std::string_view body) const {
    repo.write("packages/" + name + "/package.py",
               "from spack.package import *\n\nclass " + to_upper(name.substr(0, 1)) +
                   name.substr(1) + "(Package):" + std::string(body));
  }
  void add_to_demo(std::string_view lines) const {
    write("demo", std::string(kDemo) + replace_all(lines, "\n", "\n    ") + "\n");
  }
  void change_demo(std::string_view from, std::string_view to) const {
    write("demo", replace_all(kDemo, from, to));
  }

  nlohmann::json plan(std::vector<std::string> arguments = {"--since=main"}) const {
    arguments.insert(arguments.begin(),
                     {"trial", "plan", "--output-format=json", "--host=linux-x86_64"});
    const Outcome outcome = repo.spacklint(arguments);
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return nlohmann::json::parse(outcome.out);
  }
  static std::vector<std::string> column(const nlohmann::json& rows, const char* key) {
    std::vector<std::string> values;
    for (const nlohmann::json& row : rows) values.push_back(row.at(key));
    return values;
  }
  std::vector<std::string> specs(const std::vector<std::string>& arguments = {
                                     "--since=main"}) const {
    return column(plan(arguments)["trials"], "spec");
  }
  std::string refusal(std::vector<std::string> arguments) const {
    arguments.insert(arguments.begin(), "trial");
    const Outcome outcome = repo.spacklint(arguments);
    EXPECT_EQ(outcome.status, 2) << outcome.out;
    return outcome.err;
  }

  GitScratch repo;
};

TEST_F(Planning, TakesSpecsAsGivenAndRecipesAtTheirDefaults) {
  EXPECT_THAT(specs({"demo+mpi~shared", "packages/lib"}), ElementsAre("demo+mpi~shared", "lib"));
  EXPECT_THAT(specs({}), ElementsAre("demo", "lib"));
}

TEST_F(Planning, PlansNothingForNoChangeAndTheDefaultForAComment) {
  EXPECT_THAT(specs(), IsEmpty());
  add_to_demo("\n# A remark");
  EXPECT_THAT(specs(), ElementsAre("demo"));
}

TEST_F(Planning, SeesNoChangeInLineEnds) {
  const std::string path = "packages/demo/package.py";
  repo.write(path, "\xEF\xBB\xBF" + replace_all(repo.read(path), "\n", "\r\n"));
  EXPECT_THAT(specs(), ElementsAre("demo"));
}

TEST_F(Planning, LetsTheDefaultSpecCoverANewestVersion) {
  add_to_demo(R"(
version("3.0", sha256="3" * 64))");
  const nlohmann::json trials = plan()["trials"];
  ASSERT_THAT(column(trials, "spec"), ElementsAre("demo@=3.0"));
  EXPECT_EQ(trials[0]["covers"], nlohmann::json({"default", "version 3.0"}));
}

TEST_F(Planning, CoversAChangedChecksumOrUrl) {
  change_demo(R"("1" * 64)", R"("f" * 64)");
  EXPECT_THAT(specs(), ElementsAre("demo", "demo@=1.0"));
  change_demo("demo.test/", "demo.test/moved/");
  EXPECT_THAT(specs(), ElementsAre("demo@=2.0", "demo@=1.0"));
}

TEST_F(Planning, CoversSeveralChangesWithOneSpec) {
  add_to_demo(R"(
version("1.5", sha256="5" * 64)
variant("gui", default=False, description="GUI")
depends_on("lib@1:", when="io=hdf"))");
  EXPECT_THAT(specs(), ElementsAre("demo", "demo@=1.5+gui io=hdf"));
}

TEST_F(Planning, CoversAnEditedPatchFile) {
  repo.write("packages/demo/old.patch", "new");
  EXPECT_THAT(specs(), ElementsAre("demo", "demo@=1.0"));
}

TEST_F(Planning, TriesWhatALiftedConflictAllows) {
  change_demo(R"(conflicts("+mpi", when="~shared"))", "");
  EXPECT_THAT(specs(), ElementsAre("demo", "demo+mpi~shared"));
}

TEST_F(Planning, KeepsApartChangesThatAConflictSeparates) {
  add_to_demo(R"(
version("1.5", sha256="5" * 64)
variant("gui", default=False, description="GUI")
conflicts("+gui", when="@:1"))");
  EXPECT_THAT(specs(), ElementsAre("demo", "demo@=1.5", "demo+gui"));
}

TEST_F(Planning, LeavesOutWhatTheRecipeOrADependencyForbidsOnTheHost) {
  write("lib", R"(
    has_code = False
    version("1.0")
    conflicts("platform=linux")
)");
  add_to_demo(R"(
variant("gui", default=False, description="GUI")
variant("neon", default=False, description="NEON")
depends_on("lib@1", when="+gui")
requires("target=aarch64:", when="+neon"))");
  const nlohmann::json result = plan({"--since=main", "packages/demo"});
  EXPECT_THAT(column(result["trials"], "spec"), ElementsAre("demo"));
  EXPECT_THAT(column(result["left_out"], "what"),
              testing::IsSupersetOf({"variant +gui", "variant +neon"}));
}

TEST_F(Planning, TriesNothingForAConflictThatOnlyGrew) {
  change_demo(R"(conflicts("+mpi", when="~shared"))", R"(conflicts("+mpi"))");
  EXPECT_THAT(specs(), ElementsAre("demo"));
}

TEST_F(Planning, GivesAStickyVariantAValueThatIsAllowed) {
  add_to_demo(R"(
variant("gpu", default=False, description="GPU")
variant("model", default="none", values=("none", "a1"), sticky=True, when="+gpu", description="Model")
conflicts("model=none", when="+gpu"))");
  EXPECT_THAT(specs(), ElementsAre("demo", "demo+gpu model=a1"));
}

TEST_F(Planning, AddsDependentsWithTheVariantThatUsesThePackage) {
  EXPECT_THAT(specs({"packages/lib", "--dependents"}), ElementsAre("lib", "demo+mpi"));
}

TEST_F(Planning, CapsThePlanAndSaysWhatIsLeftOut) {
  const std::vector<std::string> all = specs({"--exhaustive"});
  const nlohmann::json capped = plan({"--exhaustive", "--max-trials=2"});
  EXPECT_THAT(column(capped["trials"], "package"), ElementsAre("demo", "lib"));
  ASSERT_GT(all.size(), 2U);
  EXPECT_EQ(column(capped["left_out"], "what"), std::vector(all.begin() + 2, all.end()));
}

TEST_F(Planning, LeavesOutWhatTheGraphRulesOutFurtherDown) {
  write("lib", "\n    version('1.0')\n    depends_on('mid')\n");
  write("mid", "\n    version('1.0')\n    depends_on('leaf@2')\n");
  write("leaf", "\n    version('1.0')\n");
  const nlohmann::json planned = plan({"--exhaustive", "packages/demo", "packages/lib"});
  EXPECT_THAT(column(planned["trials"], "spec"), testing::Each(testing::Not(HasSubstr("+mpi"))));
  EXPECT_THAT(column(planned["trials"], "package"), testing::Each("demo"));
  EXPECT_THAT(column(planned["left_out"], "why"),
              testing::Contains(HasSubstr("see `spacklint why demo+mpi`")));
}

TEST_F(Planning, SetsAStickyVariantThatADependencyNeedsChanged) {
  add_to_demo(
      "\nvariant('gpu', default='a', values=('a', 'b'), sticky=True)\ndepends_on('mid', "
      "when='gpu=a')");
  write("mid", "\n    version('1.0')\n    depends_on('lib@2')\n");
  EXPECT_THAT(specs({"packages/demo"}), ElementsAre("demo gpu=b"));
}

TEST_F(Planning, NamesGoalsFarPastTheCapWithoutWorkingThemOut) {
  add_to_demo("\nfor minor in range(60):\n    version(f'0.{minor}', sha256='3' * 64)");
  const nlohmann::json capped = plan({"--exhaustive", "--max-trials=2", "packages/demo"});
  EXPECT_EQ(capped["trials"].size(), 2U);
  EXPECT_THAT(column(capped["left_out"], "what"), testing::Contains("version 0.59"));
}

TEST_F(Planning, SplitsAPlanIntoShardsThatMakeTheWhole) {
  std::vector<std::string> joined;
  for (const char* shard : {"1/3", "2/3", "3/3"}) {
    const auto part = specs({"--exhaustive", "--shard", shard, "--jobs", std::string(1, *shard)});
    EXPECT_FALSE(part.empty());
    joined.insert(joined.end(), part.begin(), part.end());
  }
  EXPECT_THAT(joined, UnorderedElementsAreArray(specs({"--exhaustive"})));
}

TEST_F(Planning, PassesOverExcludedRecipes) {
  repo.write("spacklint.toml", R"(exclude = ["packages/demo"])");
  EXPECT_THAT(specs({}), ElementsAre("lib"));
}

TEST_F(Planning, RefusesBadArgumentsWithTheCause) {
  EXPECT_THAT(refusal({"plan", "deom+mpi"}), HasSubstr("did you mean 'demo'?"));
  EXPECT_THAT(refusal({"plan", "demo", "+mpi"}), HasSubstr("as one argument"));
  EXPECT_THAT(refusal({"plan", "demo@@"}), HasSubstr("neither a path nor a spec"));
  EXPECT_THAT(refusal({"plan", "packages/absent"}), HasSubstr("does not exist"));
  EXPECT_THAT(refusal({"plan", "--shard=3/2"}), HasSubstr("I/N"));
  EXPECT_THAT(refusal({"plan", "--host=amiga"}), HasSubstr("linux-x86_64"));
  EXPECT_THAT(refusal({"build", "demo", "--sbatch=-N1"}), HasSubstr("--slurm"));
  EXPECT_THAT(refusal({"build", "demo", "--spack-config=absent"}), HasSubstr("not a folder"));
}

TEST_F(Planning, AdvisesWhenThereIsNoSpack) {
  EXPECT_THAT(refusal({"concretize", "demo", "--spack=packages"}), HasSubstr("bin/spack"));
  EXPECT_THAT(refusal({"concretize", "demo", "--spack=/bin/false"}), HasSubstr("not run as Spack"));
  const Outcome outcome = repo.run(
      {"env", "-u", "SPACK_ROOT", "PATH=/absent", SPACKLINT_BINARY, "trial", "concretize", "demo"});
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("pass --spack PATH"));
}

TEST_F(Planning, WarnsInTheHelpThatRecipeCodeIsRun) {
  for (const char* command : {"concretize", "build"}) {
    EXPECT_THAT(repo.spacklint({"trial", command, "--help"}).out, HasSubstr("without secrets"));
  }
}

}  // namespace
}  // namespace spacklint::test
