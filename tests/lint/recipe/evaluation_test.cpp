#include <gmock/gmock.h>

#include <set>

#include "lint/base/strings.h"
#include "lint/recipe/module.h"
#include "lint/recipe/sources.h"
#include "tests/support/demo_repository.h"

namespace spacklint::test {
namespace {

using Strings = std::vector<std::string>;

class Evaluation : public testing::Test {
 protected:
  /// Evaluates a class with `body`, and returns "spec if condition" for each of its conflicts.
  Strings conflicts(std::string_view body, std::string_view top = "") {
    repository.add("demo", body, "Package", top);
    Strings found;
    for (const ConflictDirective* conflict : repository.recipe().conflicts) {
      found.emplace_back(conflict->spec.text->value);
      if (!conflict->when.always()) found.back() += " if " + conflict->when.to_string();
    }
    return found;
  }

  /// The string that a Python expression gives.
  std::string value_of(const std::string& expression) {
    repository.add("demo", "conflicts('@1', msg=" + expression + ")", "Package",
                   "import itertools, os, re");
    const Text* message = repository.recipe().conflicts.at(0)->message;
    return message != nullptr ? std::string(message->value) : "unknown";
  }

  std::string url_of(const std::string& body) {
    repository.add("demo", body, "Package");
    return find_sources(repository.recipe()).versions.at(0).urls.at(0).value;
  }

  DemoRepository repository;
};

TEST_F(Evaluation, BuildsStringsAsPythonDoes) {
  for (const auto& [expression, value] : std::vector<std::pair<std::string, std::string>>{
           {R"("a" 'b' + "c" * 2)", "abcc"},
           {R"("%s-%03d" % ("a", 7))", "a-007"},
           {R"("{1}{0}{x:>3}".format("a", "b", x="c"))", "ba  c"},
           {R"(f"{1 + 2}{'x'!s}{{}}")", "3x{}"},
           {R"(",".join(sorted({"b": 1, "a": 2})))", "a,b"},
           {R"("-".join(x.upper() for x in "a b c".split() if x != "b"))", "A-C"},
           {R"("abcdef"[1:-1][-2:])", "de"},
           {R"(str(Version("1.2.3").up_to(2).underscored))", "1_2"},
           {R"("new" if Version("1.10") > Version("1.9") else "old")", "new"},
           {R"("".join(f"{n}{c}" for n, c in zip(range(2), "ab")))", "0a1b"},
           {R"(str(len(list(itertools.product("ab", "cd")))))", "4"},
           {R"(re.sub(r"\d+", "N", "a12b"))", "aNb"},
           {R"(os.environ["HOME"])", "unknown"}}) {
    EXPECT_EQ(value_of(expression), value) << expression;
  }
}

TEST_F(Evaluation, MergesTheBlocksAroundADirective) {
  EXPECT_EQ(conflicts(R"(
with when("+a"), default_args(when="@2"):
    conflicts("+x")
    conflicts("+y", when="@3")
conflicts("+z", when=False))"),
            (Strings{"+x if +a @2", "+y if +a @3"}));
}

TEST_F(Evaluation, FollowsLoopsTablesAndHelpers) {
  EXPECT_EQ(conflicts(R"(
for name, (low, *rest) in {"a": (1, 2), "b": (3,), "c": (5,)}.items():
    if name == "b":
        continue
    forbid(name, since=low))",
                      "def forbid(name, **options):\n    conflicts('+' + name, when='@%d:' % "
                      "options['since'])"),
            (Strings{"+a if @1:", "+c if @5:"}));
}

TEST_F(Evaluation, KeepsHostsApart) {
  conflicts("if sys.platform == 'darwin':\n    conflicts('+mac')\nelse:\n    conflicts('+other')",
            "import sys");
  const auto& found = repository.recipe().conflicts;
  ASSERT_EQ(found.size(), 2U);
  EXPECT_EQ(found[0]->hosts & found[1]->hosts, 0);
  EXPECT_EQ(found[0]->hosts | found[1]->hosts, kEveryHost);
}

TEST_F(Evaluation, TellsTheProcessorsOfOneSystemApart) {
  repository.write("cpu/package.py", "import platform\nCPU = platform.machine()\n");
  for (const char* cpu : {"CPU = platform.machine()", "from ..cpu.package import CPU"}) {
    conflicts(R"(
if sys.platform == "linux":
    conflicts("+linux")
if sys.platform == "darwin" and CPU == "arm64":
    conflicts("+apple")
)",
              std::string("import platform, sys\n") + cpu);
    const auto& found = repository.recipe().conflicts;
    ASSERT_EQ(found.size(), 2U);
    EXPECT_EQ(found[0]->hosts, 0b000111) << cpu;
    EXPECT_EQ(found[1]->hosts, 0b001000) << cpu;
  }
  conflicts("if sys.platform == 'darwin':\n    conflicts('+mac')", "import sys");
  EXPECT_EQ(repository.recipe().conflicts.at(0)->hosts, 0b011000);
}

TEST_F(Evaluation, HostsThatTakeOneWayShareAnEvaluation) {
  struct Case {
    const char* test;
    HostSet holds_on;
    std::size_t evaluations;
  };
  for (const auto& [test, holds_on, evaluations] : {
           Case{"sys.platform == 'darwin'", 0b011000, 2},
           Case{"sys.platform != 'win32'", 0b011111, 2},
           Case{"sys.platform != 'aix'", kEveryHost, 1},
           Case{"platform.machine() == 'x86_64'", 0b010001, 2},
           Case{"platform.system() == 'Darwin' and platform.machine() != 'arm64'", 0b010000, 3},
           // The cases below use the host's value for more than a comparison with one plain string.
           Case{"sys.platform.upper() == 'WIN32'", 0b100000, 3},
           Case{"sys.platform > 'darwin'", 0b100111, 3},
           Case{"sys.platform in 'linux win32'", 0b100111, 3},
           Case{"sys.platform != 'darwin' != sys.platform[:3] == 'win'", 0b100000, 3},
           Case{"noted() == 'darwin' or seen[0] == 'win32'", 0b111000, 3},
       }) {
    conflicts(std::string("if ") + test + ":\n    conflicts('+a')",
              "import platform, sys\nseen = []\n"
              "def noted():\n    seen.append(sys.platform)\n    return seen[0]");
    const Recipe& recipe = repository.recipe();
    EXPECT_EQ(recipe.conflicts.at(0)->hosts, holds_on) << test;
    const auto& classes = recipe.evaluated->on_host;
    EXPECT_EQ(std::set(classes.begin(), classes.end()).size(), evaluations) << test;
  }
}

TEST_F(Evaluation, SeesTheHostsOfVersionsThatAnImportedClassInherits) {
  repository.add("base", "version('2' if sys.platform == 'win32' else '1')", "Package",
                 "import sys");
  repository.add("middle", "", "Base", "from ..base.package import Base");
  conflicts("for each in Middle.versions:\n    conflicts(f'@{each}')",
            "from ..middle.package import Middle");
  const auto& found = repository.recipe().conflicts;
  ASSERT_EQ(found.size(), 2U);
  EXPECT_EQ(found[0]->hosts, 0b011111);
  EXPECT_EQ(found[1]->hosts, 0b100000);
}

TEST_F(Evaluation, ALaterStarImportHidesADirectiveThatWasJustUsed) {
  repository.write("helper/package.py", "def conflicts(spec):\n    pass\n");
  EXPECT_EQ(conflicts("conflicts('+hidden')", "conflicts('+seen')\nfrom ..helper.package import *"),
            Strings{"+seen"});
}

TEST_F(Evaluation, WhatIsUnknownIsKeptPerKindOfFact) {
  conflicts("for name in open('versions'):\n    version(name)");
  EXPECT_FALSE(repository.recipe().knows(kVersions));
  EXPECT_TRUE(repository.recipe().knows(kVariants));
}

TEST_F(Evaluation, InheritsFromOtherRecipes) {
  repository.add("demo", "", "Zlib", "from ..zlib.package import Zlib");
  EXPECT_TRUE(repository.recipe().has_variant("optimize"));
  EXPECT_EQ(repository.recipe().preferred_version()->version.text(), "1.3");
}

TEST_F(Evaluation, DerivesUrlsAsSpackDoes) {
  const std::string version = version_line("2.5.1");
  EXPECT_EQ(url_of("url = 'https://demo.test/1.2/demo-1.2.3.tar.gz'\n" + version),
            "https://demo.test/1.2/demo-2.5.1.tar.gz");
  EXPECT_EQ(url_of("url = 'https://demo.test/v1.0/demo-1.0-src.zip'\n" + version),
            "https://demo.test/v2.5.1/demo-2.5.1-src.zip");
  EXPECT_EQ(url_of(version + "def url_for_version(self, v):\n"
                             "    return f'https://demo.test/{v.up_to(2)}/d{v.joined}.tgz'"),
            "https://demo.test/2.5/d251.tgz");
}

TEST_F(Evaluation, ImportAndInheritanceCyclesEnd) {
  repository.add("one", "", "Two", "from ..two.package import Two");
  repository.add("two", "", "One", "from ..one.package import One");
  EXPECT_FALSE(repository.recipe("one").knows(kVariants));
  EXPECT_FALSE(repository.recipe("two").knows(kVariants));
}

}  // namespace
}  // namespace spacklint::test
