#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "lint/base/strings.h"
#include "tests/support/scratch.h"

namespace spacklint::test {
namespace {

using testing::HasSubstr;

class Why : public testing::Test {
 protected:
  Why() {
    scratch.write("repo.yaml", "repo: {namespace: builtin}");
    write(
        "app",
        "version('2.1')\nversion('2.0')\nvariant('gui', default=False)\n"
        "depends_on('mid')\ndepends_on('leaf@2', when='@2.0')\ndepends_on('leaf@0', when='+gui')");
    write("mid", "version('1')\ndepends_on('leaf@:1')");
    write("leaf", "version('2')\nversion('1')\nversion('0', deprecated=True)");
  }

  void write(const std::string& name, const std::string& body) const {
    scratch.write("packages/" + name + "/package.py", "from spack.package import *\nclass " +
                                                          to_upper(name.substr(0, 1)) +
                                                          name.substr(1) + "(Package):\n    " +
                                                          replace_all(body, "\n", "\n    ") + "\n");
  }

  Outcome why(std::vector<std::string> arguments) const {
    arguments.insert(arguments.begin(), "why");
    return scratch.spacklint(arguments);
  }

  Scratch scratch;
};

TEST_F(Why, APossibleSpecGetsAShortAnswer) {
  const Outcome outcome = why({"app"});
  EXPECT_THAT(outcome.out, HasSubstr("app is possible on linux, for example with app@2.1.\n"));
  EXPECT_THAT(outcome.out, testing::Not(HasSubstr("leaf")));
}

TEST_F(Why, APossibleSpecComesWithAGraphOnRequest) {
  const Outcome outcome = why({"app", "--graph"});
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.out, HasSubstr("app@=2.1 "));
  EXPECT_THAT(outcome.out, HasSubstr("^leaf@=1"));
}

TEST_F(Why, AnImpossibleOneComesWithTheChainAndTheNearestThatWorks) {
  const Outcome outcome = why({"app@2.0", "--output-format", "json"});
  EXPECT_EQ(outcome.status, 1);
  const auto answer = nlohmann::json::parse(outcome.out).at(0);
  std::vector<std::string> steps;
  for (const auto& step : answer["proof"]) steps.push_back(step["message"]);
  EXPECT_THAT(steps,
              testing::ElementsAre("app needs mid", "mid needs leaf@:1", "app@2.0 needs leaf@2"));
  EXPECT_EQ(answer["proof"][1]["path"], "packages/mid/package.py");
  EXPECT_EQ(answer["proof"][1]["excerpt"], "    depends_on('leaf@:1')");
  EXPECT_EQ(answer["nearest"], "app@2.1");
}

TEST_F(Why, DeprecatedVersionsCountOnlyIfAllowed) {
  // These recipes may be for a Spack before 0.21, which takes a deprecated version.
  EXPECT_EQ(why({"app", "+gui"}).status, 0);
  const Outcome refused = why({"app", "+gui", "--spack-version", "0.23"});
  EXPECT_EQ(refused.status, 1);
  EXPECT_THAT(refused.out, HasSubstr("leaf@0 is deprecated"));
  EXPECT_THAT(refused.out, HasSubstr("it works with --deprecated"));
  EXPECT_EQ(why({"app+gui", "--deprecated", "--spack-version", "0.23"}).status, 0);
}

TEST_F(Why, APercentIsNamedAsTheCauseOfAMissingVariant) {
  const auto answer = [&](const char* spec) { return why({spec, "--spack-version", "1.0"}).out; };
  EXPECT_THAT(answer("app %mid~gui"), HasSubstr("put a variant of app before the '%'"));
  EXPECT_THAT(answer("app %mid~other"), HasSubstr("mid has no variant 'other'\n"));
}

TEST_F(Why, OfSeveralSpecsTheWorstGivesTheStatus) {
  const Outcome outcome = why({"mid", "app@2.0", "leaf"});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.out, HasSubstr("leaf is possible"));
}

TEST_F(Why, WhatIsNotKnownIsLeftFree) {
  write("mid", "import os\nversion('1')\nif os.environ.get('OLD'):\n    depends_on('leaf@:1')");
  EXPECT_EQ(why({"app@2.0"}).status, 0);
}

TEST_F(Why, BadInputIsNamed) {
  for (const auto& [spec, says] :
       {std::pair("laef", "did you mean 'leaf'"), std::pair("app@@", "is no spec"),
        std::pair("+gui", "lacks the name"), std::pair("app ^nosuch", "no package 'nosuch'")}) {
    const Outcome outcome = why({spec});
    EXPECT_EQ(outcome.status, 2) << spec;
    EXPECT_THAT(outcome.err, HasSubstr(says));
  }
}

}  // namespace
}  // namespace spacklint::test
