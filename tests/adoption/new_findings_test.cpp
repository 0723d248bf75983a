#include "tests/adoption/site.h"

namespace spacklint::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class NewFindingsTest : public SiteTest {
 protected:
  std::vector<std::string> since() const { return findings({"--since", "HEAD"}); }
};

TEST_F(NewFindingsTest, OldFindingsStayQuietWhenTheirCodeMoves) {
  EXPECT_THAT(findings({}), ElementsAre("app:6"));
  EXPECT_THAT(since(), IsEmpty());
  write_app("\n\n    license('MIT')");
  EXPECT_THAT(since(), IsEmpty());
  write_app(kTypo);
  EXPECT_THAT(since(), ElementsAre("app:4"));
}

TEST_F(NewFindingsTest, RemovingAVariantReportsTheUntouchedDependent) {
  write_recipe("lib", "");
  EXPECT_THAT(since(), ElementsAre("app:5"));
  EXPECT_THAT(findings({"--since", "HEAD", "my site/packages/lib"}), IsEmpty());
}

TEST_F(NewFindingsTest, ARenamedPackageKeepsItsOldFindings) {
  work.git({"rm", "-rq", "my site/packages/app"});
  write_recipe("tool",
               "depends_on('lib+fast')\n    conflicts('+old', msg='no')\n    conflicts('+new')");
  EXPECT_THAT(since(), ElementsAre("tool:6"));
}

TEST_F(NewFindingsTest, AMovedRepositoryAddsNothing) {
  work.git({"mv", "my site", "other"});
  EXPECT_THAT(findings({"--staged"}), IsEmpty());
}

TEST_F(NewFindingsTest, ABuildSystemReachesItsUsers) {
  const std::string base = "from spack.package import *\nclass Base(Package):\n    ";
  work.write("my site/build_systems/base.py", base + "variant('debug', default=False)");
  work.write("my site/packages/user/package.py",
             "from spack.package import *\nfrom spack_repo.site.build_systems.base import Base\n"
             "class User(Base):\n    conflicts('+debug')\n");
  work.commit();
  work.write("my site/build_systems/base.py", base + "pass");
  EXPECT_THAT(since(), ElementsAre("user:4"));
}

TEST_F(NewFindingsTest, DeletedPackagesAndPatchesCount) {
  work.write("my site/repo.yaml", "repo: {namespace: builtin, api: v2.0}");
  work.write("my site/packages/app/fix.patch", "");
  write_app("patch('fix.patch')");
  work.commit();
  work.git({"rm", "-rq", "my site/packages/lib"});
  EXPECT_THAT(findings({"--staged", "--select=unknown-package"}), ElementsAre("app:5"));
  work.commit();
  work.git({"rm", "-q", "my site/packages/app/fix.patch"});
  EXPECT_THAT(findings({"--staged", "--select=missing-patch-file"}), ElementsAre("app:4"));
}

TEST_F(NewFindingsTest, StagedLooksAtTheIndexAndChangesNothing) {
  write_lib(kTypo);
  EXPECT_THAT(findings({"--staged"}), IsEmpty());
  work.git({"add", "--all"});
  write_lib("");
  const std::string index = work.read(".git/index");
  EXPECT_THAT(findings({"--staged"}), ElementsAre("lib:5"));
  EXPECT_THAT(since(), IsEmpty());
  EXPECT_EQ(work.read(".git/index"), index);
}

TEST_F(NewFindingsTest, AMergeIsNotBlamedForWhatItBringsIn) {
  work.git({"checkout", "-qb", "topic"});
  write_lib(kTypo);
  work.commit();
  work.git({"checkout", "-q", "main"});
  work.git({"merge", "-q", "--no-ff", "--no-commit", "topic"});
  EXPECT_THAT(findings({"--staged"}), IsEmpty());
  write_app(kTypo);
  work.git({"add", "--all"});
  EXPECT_THAT(findings({"--staged"}), ElementsAre("app:4"));
}

TEST_F(NewFindingsTest, AWorkTreeMayBeReachedThroughALink) {
  work.run({"ln", "-s", "work", "../link"});
  write_lib(kTypo);
  EXPECT_THAT(findings({"--since", "HEAD", "../link/my site"}), ElementsAre("lib:5"));
}

TEST_F(NewFindingsTest, OnlyNewFindingsAreFixed) {
  write_lib("conflicts('+fasst')");
  work.commit();
  write_lib("conflicts('+fasst')\n    conflicts('+fastt')");
  EXPECT_THAT(findings({"--since", "HEAD", "--fix", "--unsafe-fixes"}), IsEmpty());
  EXPECT_THAT(work.read("my site/packages/lib/package.py"),
              HasSubstr("conflicts('+fasst')\n    conflicts('+fast')"));
}

TEST_F(NewFindingsTest, AShallowCloneIsToldWhatToFetch) {
  work.commit();
  work.git({"clone", "-q", "--depth=1", "file://" + work.path(), "../shallow"});
  const Outcome outcome = work.spacklint({"check", "--since", "HEAD~1", "../shallow"});
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("git fetch --unshallow"));
}

TEST_F(NewFindingsTest, AnEmptyRefIsNotTakenForNone) {
  EXPECT_EQ(work.spacklint({"check", "--since", ""}).status, 2);
}

TEST_F(NewFindingsTest, ABaselineHidesWhatItWasWrittenFrom) {
  EXPECT_EQ(work.spacklint({"check", "--write-baseline", "known.json"}).status, 0);
  write_app(kTypo);
  EXPECT_THAT(findings({"--baseline", "known.json"}), ElementsAre("app:4"));
  const Outcome outcome = work.spacklint({"check", "--baseline", "absent.json"});
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("cannot use the baseline absent.json"));
}

}  // namespace
}  // namespace spacklint::test
