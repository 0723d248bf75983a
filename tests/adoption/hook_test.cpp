#include <fmt/format.h>

#include "tests/adoption/site.h"

namespace spacklint::test {
namespace {

using testing::HasSubstr;
using testing::Not;

/// A fixture with a checkout of the hooks and their launcher, beside the site. A fake `cmake`
/// records that it was called, and "builds" a link to the program under test.
class HookTest : public SiteTest {
 protected:
  HookTest() {
    const std::string source = SPACKLINT_SOURCE_DIR;
    tool.run({"cp", "-r", source + "/ci", source + "/.pre-commit-hooks.yaml", "."});
    tool.write("main.cpp", "one");
    tool.write("CMakeLists.txt", "project(spacklint VERSION 99.1.0 LANGUAGES CXX)\n");
    tool.write("environment.yml", "dependencies: [cmake]\n");
    tool.commit();
    write_program("dpkg-query", "echo installed");
    write_program("cmake", fmt::format(R"([ "$1" = --build ] || exit 0
echo "built$GIT_INDEX_FILE${{CXX##*/}}" >>'{}' && sleep 0.1 && mkdir "$2" && ln -s '{}' "$2/spacklint")",
                                       work.path("../builds"), SPACKLINT_BINARY));
  }

  void write_program(const std::string& name, const std::string& script) const {
    work.write("../bin/" + name, "#!/bin/sh\n" + script + "\n");
    work.run({"chmod", "+x", "../bin/" + name});
  }

  Outcome shell(const std::string& script) const {
    return work.run({"sh", "-c",
                     R"(export PATH="$PWD/../bin:$PATH" PRE_COMMIT_HOME="$PWD/../pre-commit" \
                          GIT_CONFIG_GLOBAL=/dev/null; unset CXX SPACKLINT_TOOLS; exec 2>&1; )" +
                         script,
                     tool.path("ci/launch")});
  }

  void install_hook(const std::string& id) const {
    work.write(".pre-commit-config.yaml",
               fmt::format("repos:\n- repo: file://{}\n  rev: {}  hooks: [{{id: {}}}]\n",
                           tool.path(), tool.git({"rev-parse", "HEAD"}), id));
    work.commit();
    ASSERT_EQ(shell("pre-commit install").status, 0);
  }

  GitScratch tool;
};

TEST_F(HookTest, TheLauncherBuildsOnceForEachSource) {
  const Outcome together =
      shell(R"(export GIT_INDEX_FILE=x; "$0" --version & "$0" --version; wait)");
  EXPECT_THAT(together.out, testing::ContainsRegex("spacklint [0-9.]+\nspacklint [0-9.]+\n"));
  tool.write("docs/page.md", "not a source");
  EXPECT_EQ(shell(R"("$0" check)").status, 1);
  EXPECT_EQ(work.read("../builds"), "built\n");
  tool.write("main.cpp", "two");
  EXPECT_EQ(shell(R"("$0" --version)").status, 0);
  EXPECT_EQ(work.read("../builds"), "built\nbuilt\n");
}

TEST_F(HookTest, TheLauncherKeepsOnlyTheNewestBuilds) {
  const Outcome outcome = shell(R"sh(cache=$(dirname "$("$0" --print-folder)")
      for i in 1 2 3 4 5 6; do mkdir -p "$cache/old$i" && touch -d "2020-01-0$i" "$cache/old$i"; done
      "$0" --version >/dev/null 2>&1 && cd "$cache" && echo old*)sh");
  EXPECT_EQ(outcome.out, "old3 old4 old5 old6\n");
}

TEST_F(HookTest, TheLauncherUsesAnInstalledProgramOnlyOfItsOwnVersion) {
  write_program("spacklint", R"([ "$1" = --version ] && echo spacklint 99.1.0 || echo "given $*")");
  EXPECT_EQ(shell(R"("$0" --is-installed && "$0" check -q)").out, "given check -q\n");
  write_program("spacklint", "echo spacklint 99.1.01");
  EXPECT_EQ(shell(R"("$0" --is-installed)").status, 1);
  EXPECT_THAT(shell(R"("$0" check)").out, HasSubstr("building once"));
}

TEST_F(HookTest, WithoutThePackagesTheLauncherBuildsInACondaEnvironmentMadeOnce) {
  write_program("dpkg-query", "true");
  write_program("micromamba", R"(echo "micromamba $1 $2 ${7##*/}"; mkdir -p "$5")");
  EXPECT_THAT(shell(R"("$0" --version)").out, HasSubstr("micromamba env create environment.yml"));
  tool.write("main.cpp", "two");
  EXPECT_THAT(shell(R"("$0" --version)").out, Not(HasSubstr("micromamba")));
  EXPECT_EQ(work.read("../builds"), "builtc++\nbuiltc++\n");
}

TEST_F(HookTest, WithoutCondaTheLauncherNamesMissingPackagesAndInstallsNone) {
  write_program("dpkg-query", R"([ "$3" = libfmt-dev ] || echo installed)");
  write_program("apt-get", "echo apt-get was run");
  const Outcome outcome = shell(R"sh(
      for each in cat cksum cut dirname find git id mkdir sed sort uname xargs; do
        ln -s "$(command -v $each)" ../bin
      done
      PATH=$PWD/../bin "$0" --version)sh");
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.out, HasSubstr("apt-get install libfmt-dev"));
  EXPECT_THAT(outcome.out, HasSubstr("With micromamba"));
  EXPECT_THAT(outcome.out, Not(HasSubstr("was run")));
}

TEST_F(HookTest, AFailedBuildShowsItsLog) {
  write_program("cmake", "echo no compiler; exit 1");
  const Outcome outcome = shell(R"("$0" --version)");
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.out, HasSubstr("no compiler\nspacklint: the build failed"));
}

TEST_F(HookTest, PreCommitBlocksOnlyWhatACommitAdds) {
  install_hook("spacklint");
  write_app("license('MIT')");
  const Outcome clean = shell("git commit -am Clean");
  EXPECT_EQ(clean.status, 0) << clean.out;

  // With `commit -a`, git gives the hook a temporary index.
  write_app(kTypo);
  const Outcome typo = shell("git commit -am Typo");
  EXPECT_EQ(typo.status, 1);
  EXPECT_THAT(typo.out, HasSubstr("fsat"));
  EXPECT_THAT(typo.out, Not(HasSubstr("+old")));
}

TEST_F(HookTest, PreCommitRunsOnACommitThatOnlyDeletes) {
  work.write("spacklint.toml", R"(select = ["unknown-package"])");
  work.write("my site/repo.yaml", "repo: {namespace: builtin, api: v2.0}");
  install_hook("spacklint");
  const Outcome outcome = shell("git rm -rq 'my site/packages/lib' && git commit -m Delete");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.out, HasSubstr("unknown-package"));
}

TEST_F(HookTest, TheHookOnFileNamesReportsOldFindingsToo) {
  install_hook("spacklint-files");
  const Outcome outcome = shell("pre-commit run --all-files");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.out, HasSubstr("+old"));
}

}  // namespace
}  // namespace spacklint::test
