#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "lint/base/strings.h"
#include "tests/support/git_scratch.h"

namespace spacklint::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr const char* kLeaf = "version('2')\nversion('1')";

/// `top` needs `left` and `right`, which both need `leaf`. Only `right` needs its version 1.
class GraphChange : public testing::Test {
 protected:
  GraphChange() {
    work.write("site/repo.yaml", "repo: {namespace: builtin}");
    write("top", "version('1')\ndepends_on('left')\ndepends_on('right')");
    write("left", "version('1')\ndepends_on('leaf')");
    write("right", "version('1')\ndepends_on('leaf@1')");
    write("leaf", kLeaf);
    work.commit();
  }

  /// Writes the recipe of `name`, whose `body` starts on line 3.
  void write(const std::string& name, const std::string& body) const {
    work.write("site/packages/" + name + "/package.py",
               "from spack.package import *\nclass " + to_upper(name.substr(0, 1)) +
                   name.substr(1) + "(Package):\n    " + replace_all(body, "\n", "\n    ") + "\n");
  }

  Outcome check() const {
    work.git({"add", "-A"});
    return work.spacklint({"check", "--staged", "--select", "graph", "--output-format", "json"});
  }

  /// Checks the staged change, and returns "package:line: message" for each finding.
  std::vector<std::string> findings() const {
    std::vector<std::string> found;
    for (const auto& each : nlohmann::json::parse(check().out)) {
      found.push_back(each["package"].get<std::string>() + ":" + each["line"].dump() + ": " +
                      each["message"].get<std::string>());
    }
    return found;
  }

  GitScratch work;
};

TEST_F(GraphChange, AClashFarAboveIsReportedAtTheChangedLine) {
  write("left", "version('1')\ndepends_on('leaf@2')");
  EXPECT_THAT(findings(),
              ElementsAre("left:4: with the changed recipes, top can never be concretized: left "
                          "needs leaf@2"));
}

TEST_F(GraphChange, AFaultThatAChangeOnlyBringsToLightIsNotBlamedOnIt) {
  const std::string old_fault =
      "version('1')\nvariant('new', default=False)\ndepends_on('right')\n"
      "depends_on('leaf@2', when='+new')";
  write("left", old_fault + "\nvariant(open('name').read())");
  write("top", "version('1')");
  work.commit();
  write("left", old_fault);
  EXPECT_THAT(findings(), IsEmpty());
  EXPECT_EQ(work.spacklint({"check", "--select", "graph"}).status, 1);
}

TEST_F(GraphChange, ARemovedVersionIsReportedInItsRecipe) {
  write("leaf", "version('2')");
  EXPECT_THAT(findings(),
              ElementsAre(HasSubstr("leaf:3: with the changed recipes, right can never be "
                                    "concretized, which breaks builds of 1 other package (top)")));
}

TEST_F(GraphChange, ADeprecationIsReportedAtItsVersion) {
  work.write("spacklint.toml", "spack-version = '0.23'\n");
  work.commit();
  write("leaf", "version('2')\nversion('1', deprecated=True)");
  EXPECT_THAT(findings(), ElementsAre(HasSubstr("leaf:4: with the changed recipes, right can be "
                                                "concretized only with --deprecated")));
}

TEST_F(GraphChange, ADeletedPackageIsReportedAtItsDependents) {
  work.git({"rm", "-rq", "site/packages/left"});
  EXPECT_THAT(findings(), ElementsAre(HasSubstr("top:4: with the changed recipes, top can never")));
}

TEST_F(GraphChange, ANewVersionIsSolvedWithoutThePackagesAbove) {
  write("leaf", std::string(kLeaf) + "\nversion('3')\ndepends_on('left', when='@3:')");
  EXPECT_THAT(findings(),
              ElementsAre(HasSubstr("leaf:6: with the changed recipes, leaf@3 cannot avoid")));
  EXPECT_THAT(check().err, HasSubstr("Checked whether 4 "));
}

TEST_F(GraphChange, AnOldFaultStaysQuietThroughABumpARenameAndAMove) {
  write("top", "version('1')\ndepends_on('leaf@7')");
  work.commit();
  write("top", "version('2')\nversion('1')\ndepends_on('leaf@7')");
  EXPECT_THAT(findings(), IsEmpty());
  work.commit();
  work.git({"rm", "-rq", "site/packages/top"});
  write("peak", "version('2')\nversion('1')\ndepends_on('leaf@7')");
  EXPECT_THAT(findings(), IsEmpty());
  work.commit();
  work.git({"mv", "site", "elsewhere"});
  EXPECT_THAT(findings(), IsEmpty());
}

TEST_F(GraphChange, AFaultThatAMergeBringsInIsNotTheMergersOwn) {
  work.git({"switch", "-qc", "theirs"});
  write("leaf", "version('2')");
  work.commit();
  work.git({"switch", "-q", "main"});
  write("extra", "version('1')");
  work.commit();
  work.git({"merge", "-q", "--no-commit", "--no-ff", "theirs"});
  EXPECT_THAT(findings(), IsEmpty());
}

}  // namespace
}  // namespace spacklint::test
