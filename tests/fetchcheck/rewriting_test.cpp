#include <fmt/format.h>

#include "lint/base/strings.h"
#include "tests/fetchcheck/support/fetch_test.h"

namespace spacklint::test {
namespace {

/// Tests how `checksum migrate` rewrites each way to write a digest. A local folder has the
/// archives A, B and C, and no other.
class Rewriting : public FetchTest {
 protected:
  Rewriting() {
    for (const std::string name : {"A", "B", "C"}) work.write("../archives/" + name, archive(name));
  }

  std::vector<std::string> options = {"--archives", "../archives", "--mirror-only"};

  Verdicts migrate_offline() { return migrate(options); }

  void expect_rewritten(const std::string& before, const std::string& after) {
    const std::string url = "\n    url = '<url>/demo-2.3.tar.gz'";
    recipe(before + url);
    const Verdicts result = migrate_offline();
    EXPECT_EQ(result.status, 0) << result.out;
    EXPECT_EQ(saved(), recipe_text(after + url));
    EXPECT_THAT(migrate_offline().err, HasSubstr("Migrated 0 checksums in 0 files"));
  }

  /// Expects a migration that rewrites a table but fails, because one row's digest cannot be
  /// verified.
  void expect_partly_rewritten(const std::string& before, const std::string& after) {
    const std::string url = "\n    url = '<url>/demo-2.3.tar.gz'";
    recipe(before + url);
    EXPECT_EQ(migrate_offline().status, 1);
    EXPECT_EQ(saved(), recipe_text(after + url));
  }

  void expect_left(const std::string& body, std::string_view reason) {
    const std::string whole = body + "\n    url = '<url>/demo-2.3.tar.gz'";
    recipe(whole);
    const Verdicts result = migrate_offline();
    EXPECT_EQ(result.status, 1);
    EXPECT_THAT(result.out, HasSubstr(reason));
    EXPECT_EQ(saved(), recipe_text(whole));
  }
};

TEST_F(Rewriting, EveryAlgorithmPositionalOrKeyword) {
  for (const std::string algorithm : {"md5", "sha1", "sha224", "sha384", "sha512"}) {
    expect_rewritten(fmt::format(R"(
    version("2.3", "<{0} A>", preferred=True)
    version('2.4', {0} = '<{0} B>')  # was <{0} B>
    resource(name="data", url="<url>/data.zip", checksum="<{0} C>"))",
                                 algorithm),
                     fmt::format(R"(
    version("2.3", sha256="<sha256 A>", preferred=True)
    version('2.4', sha256 = '<sha256 B>')  # was <{0} B>
    resource(name="data", url="<url>/data.zip", sha256="<sha256 C>"))",
                                 algorithm));
  }
}

TEST_F(Rewriting, AnOldDigestUnderTheWrongKeyword) {
  expect_rewritten(
      "    version('2.3', sha256='<md5 A>')\n    version('2.4', md5='<sha1 B>')",
      "    version('2.3', sha256='<sha256 A>')\n    version('2.4', sha256='<sha256 B>')");
}

TEST_F(Rewriting, QuotesPrefixesAndBracketsStay) {
  expect_rewritten(R"(
    version("2.3", u'<md5 A>')
    version("2.4", """<md5 B>""")
    version("2.5", (
        "<md5 C>"
    )))",
                   R"(
    version("2.3", sha256=u'<sha256 A>')
    version("2.4", sha256="""<sha256 B>""")
    version("2.5", sha256=(
        "<sha256 C>"
    )))");
}

TEST_F(Rewriting, ADigestInTwoLiterals) {
  const std::string digest = expand("<sha512 A>");
  expect_rewritten(fmt::format("    version('2.3', sha512='{}'\n        '{}')",
                               digest.substr(0, 64), digest.substr(64)),
                   "    version('2.3', sha256='<sha256 A>')");
}

TEST_F(Rewriting, TheOldDigestBesideASha256IsRemoved) {
  expect_rewritten(R"(
    version("2.3", sha256="<sha256 Wrong>", md5="<md5 A>")
    version("2.4", "<md5 B>", sha256="<sha256 B>")
    version(
        "2.5",  # old,
        md5="<md5 C>",
        sha256="<sha256 C>",
    ))",
                   R"(
    version("2.3", sha256="<sha256 A>")
    version("2.4", sha256="<sha256 B>")
    version(
        "2.5",  # old,
        sha256="<sha256 C>",
    ))");
}

TEST_F(Rewriting, CommitsAndPatchesStay) {
  const std::string rest = R"(
    version("3", git="<url>/demo.git", commit="<sha1 B>")
    patch("<url>/fix.patch", sha256="<sha256 C>"))";
  expect_rewritten("    version('2.3', '<sha1 A>')" + rest,
                   "    version('2.3', sha256='<sha256 A>')" + rest);
}

TEST_F(Rewriting, ATableChangesWithItsKeyword) {
  expect_rewritten(R"(
    for name, digest in [("2.3", "<md5 A>"), ("2.4", "<md5 B>")]:
        version(name, md5=digest))",
                   R"(
    for name, digest in [("2.3", "<sha256 A>"), ("2.4", "<sha256 B>")]:
        version(name, sha256=digest))");
}

TEST_F(Rewriting, ATableWithOneDigestThatStaysTakesAnyAlgorithmUntilNoneIsLeft) {
  const auto table = [](std::string_view first, std::string_view second, std::string_view keyword) {
    return fmt::format(R"(
    for name, digest in [("2.3", "<{}>"), ("2.4", "<{}>")]:
        version(name, {}=digest))",
                       first, second, keyword);
  };
  expect_partly_rewritten(table("md5 A", "md5 Gone", "md5"),
                          table("sha256 A", "md5 Gone", "checksum"));
  expect_rewritten(table("sha256 A", "md5 B", "checksum"), table("sha256 A", "sha256 B", "sha256"));
}

TEST_F(Rewriting, ATableForThePositionalArgumentMayChangeInPart) {
  constexpr std::string_view kTable = R"(
    url = "<url>/demo-2.3.tar.gz"
    for name, digest in [("2.3", "<md5 A>"), ("2.4", "<md5 Gone>")]:
        version(name, digest))";
  recipe(kTable);
  EXPECT_THAT(migrate_offline().brief, ElementsAre("warning unverified-source 2"));
  EXPECT_EQ(saved(), recipe_text(replace_all(kTable, "<md5 A>", "<sha256 A>")));
}

TEST_F(Rewriting, KeywordsInTablesAndDefaultArguments) {
  expect_rewritten(R"(
    version("2.3", **{"md5": "<md5 A>"})
    version("2.4", **dict(md5="<md5 B>"))
    with default_args(md5="<md5 C>"):
        version("2.5"))",
                   R"(
    version("2.3", **{"sha256": "<sha256 A>"})
    version("2.4", **dict(sha256="<sha256 B>"))
    with default_args(sha256="<sha256 C>"):
        version("2.5"))");
}

TEST_F(Rewriting, OtherHostsBranchesEvenThoseNotEvaluated) {
  expect_rewritten(R"(
    if sys.platform == "darwin":
        version("2.3", md5="<md5 A>")
    elif sys.platform == "sunos5":
        version("2.3", "<md5 B>")
    else:
        version("2.3", md5="<md5 C>"))",
                   R"(
    if sys.platform == "darwin":
        version("2.3", sha256="<sha256 A>")
    elif sys.platform == "sunos5":
        version("2.3", sha256="<sha256 B>")
    else:
        version("2.3", sha256="<sha256 C>"))");
}

TEST_F(Rewriting, AVersionThatIsDeclaredAgain) {
  expect_rewritten(
      "    version('2.3', '<md5 A>')\n    version('2.3', '<md5 B>')",
      "    version('2.3', sha256='<sha256 A>')\n    version('2.3', sha256='<sha256 B>')");
}

constexpr std::string_view kHostTable = R"(
    digests = {"x86_64": "<md5 A>", "aarch64": "<md5 B>", "s390x": "<md5 C>"}
    if platform.machine() in digests:
        version("2.3", md5=digests[platform.machine()]))";

TEST_F(Rewriting, ATablesRowForAHostThatIsNotEvaluated) {
  expect_rewritten(std::string(kHostTable),
                   replace_all(replace_all(kHostTable, "<md5", "<sha256"), "md5=", "sha256="));
}

TEST_F(Rewriting, SuchARowKeepsTheKeywordOpen) {
  const std::string before = replace_all(kHostTable, "<md5 C>", "<md5 Gone>");
  const std::string proven =
      replace_all(replace_all(before, "<md5 A>", "<sha256 A>"), "<md5 B>", "<sha256 B>");
  expect_partly_rewritten(before, replace_all(proven, "md5=", "checksum="));
}

TEST_F(Rewriting, ATableInsideTheCall) {
  const std::string before = R"(
    version("2.3", md5="<md5 A>" if sys.platform != "aix" else "<md5 B>"))";
  expect_rewritten(before, replace_all(before, "md5", "sha256"));
  expect_partly_rewritten(replace_all(before, "<md5 B>", "<md5 Gone>"), R"(
    version("2.3", checksum="<sha256 A>" if sys.platform != "aix" else "<md5 Gone>"))");
}

TEST_F(Rewriting, ATableThatMayFeedAnUnevaluatedKeywordIsLeft) {
  expect_left(R"(
    digest = "<md5 A>"
    if sys.platform == "sunos5":
        version("2.3", md5=digest)
    else:
        version("2.3", md5=digest))",
              "it may also feed line 6");
}

TEST_F(Rewriting, ADigestThatIsAlsoPartOfAUrlIsLeft) {
  expect_left(R"(
    digest = "<md5 A>"
    version("2.3", digest, url="<url>/" + digest + "/demo.zip"))",
              "would change more than its checksums");
}

TEST_F(Rewriting, AKeyThatIsAlsoReadByNameIsLeft) {
  expect_left(R"(
    release = {"md5": "<md5 A>"}
    version("2.3", **release)
    resource(name="same", url="<url>/same.zip", checksum=release["md5"]))",
              "would change more than its checksums");
}

TEST_F(Rewriting, AVariableNamedAfterTheAlgorithmIsRenamedOnRequestIfTheNameIsFree) {
  const std::string before =
      "    sha1 = '<sha1 A>'\n    version('2.3', sha1)\n    version('2.4', sha1=sha1)";
  expect_left(before, "which --rename-variables changes");
  options.emplace_back("--rename-variables");
  expect_rewritten(before, replace_all(before, "sha1", "sha256"));
  expect_left("    sha256 = 1\n    sha1 = '<sha1 A>'\n    version('2.3', sha1)",
              "stored under the name 'sha1'");
  EXPECT_EQ(migrate_offline().detail("sha256"), expand("<sha256 A>"));
}

TEST_F(Rewriting, AComputedDigestIsLeft) {
  const std::string digest = expand("<md5 A>");
  expect_left(fmt::format("    tail = '{}'\n    version('2.3', md5='{}' + tail)", digest.substr(8),
                          digest.substr(0, 8)),
              "the digest is computed");
  expect_left("    version('2.3', md5=look_up())", "could not be worked out");
}

TEST_F(Rewriting, AFileKeepsTheWayItWasSaved) {
  const std::string body = R"(
    """Größe, 大小."""
    url = "<url>/demo-2.3.tar.gz"
    version("2.3", "<md5 A>")  # naïve
    for name, digest in [("2.4", "<md5 B>")]:
        version(name, \
            md5=digest))";
  const std::string after =
      replace_all(replace_all(body, "\"<md5 A>", "sha256=\"<sha256 A>"), "md5", "sha256");
  const std::vector<std::function<std::string(const std::string&)>> ways = {
      [](const std::string& text) { return replace_all(text, "\n", "\r\n"); },
      [](const std::string& text) { return "\xEF\xBB\xBF" + text; },
      [](const std::string& text) { return replace_all(text, "    ", "\t"); },
      [](const std::string& text) { return replace_all(text, ")\n", ")  \n\n"); },
      [](const std::string& text) { return std::string(trim(text)); },
  };
  for (const auto& save : ways) {
    work.write(recipe_path(), save(recipe_text(body)));
    EXPECT_EQ(migrate_offline().status, 0);
    EXPECT_EQ(saved(), save(recipe_text(after)));
  }
}

}  // namespace
}  // namespace spacklint::test
