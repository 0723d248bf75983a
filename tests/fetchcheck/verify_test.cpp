#include <fmt/format.h>

#include "lint/base/strings.h"
#include "tests/fetchcheck/support/fetch_test.h"
#include "tests/fetchcheck/support/server_program.h"

namespace spacklint::test {
namespace {

class Verify : public FetchTest {
 protected:
  static constexpr std::string_view kOneVersion = R"(
    url = "<url>/demo-2.3.tar.gz"
    version("2.3", sha256="<sha256 A>"))";
  const std::string path = "/demo-2.3.tar.gz";

  Verify() { recipe(kOneVersion); }
  void recipe_at(const std::string& root) { recipe(replace_all(kOneVersion, "<url>", root)); }

  void expect_verified(const Verdicts& result, std::string_view how = "1 from upstream") {
    EXPECT_EQ(result.status, 0) << result.out;
    EXPECT_THAT(result.err, HasSubstr(how));
    EXPECT_THAT(result.err, Not(HasSubstr("not verified")));
  }

  void expect_unverified(const Verdicts& result, std::string_view reason) {
    EXPECT_EQ(result.status, 1);
    const bool is_gone = reason == "HTTP 404" || reason == "FTP 550";
    ASSERT_THAT(result.brief,
                ElementsAre(is_gone ? "error unverified-source 2" : "warning unverified-source 2"));
    EXPECT_THAT(result.message(), HasSubstr(reason));
    EXPECT_THAT(result.err, testing::StartsWith("No source was verified"));
  }
};

TEST_F(Verify, TheDigestsLengthPicksTheAlgorithm) {
  recipe(R"(
    url = "<url>/demo-2.3.tar.gz"
    version("2.3", "<md5 A>")
    version("2.4", sha1="<sha1 A>")
    version("2.5", sha224="<sha224 A>")
    version("2.6", sha256="<md5 A>")
    version("2.7", checksum="<sha384 A>")
    version("2.8", sha256="<sha256 Wrong>", sha512="<sha512 A>"))");
  publish("*", "A");
  expect_verified(verify(), "6 from upstream");
}

TEST_F(Verify, WrongBytesEndTheSearchAsInSpack) {
  recipe(R"(
    urls = ["<url>/a/demo-2.3.zip", "<url>/b/demo-2.3.zip"]
    version("2.3", sha256="<sha256 A>"))");
  publish("/a/demo-2.3.zip", "Wrong");
  publish("/b/demo-2.3.zip", "A");
  EXPECT_THAT(verify().brief, ElementsAre("error checksum-mismatch 2"));
}

TEST_F(Verify, AnUpperCaseDigestFailsAsInSpack) {
  recipe(replace_all(kOneVersion, "<sha256 A>", to_upper(expand("<sha256 A>"))));
  publish(path, "A");
  EXPECT_THAT(verify().findings.at(0)["help"].get<std::string>(), HasSubstr("lower case"));
}

TEST_F(Verify, ACutBodyIsNeverHashed) {
  for (const bool chunked : {false, true}) {
    server.serve(path, {.body = archive("A"), .then = Answer::Then::HangUp, .chunked = chunked});
    expect_unverified(verify(), "the transfer broke off after 8 bytes");
  }
}

TEST_F(Verify, ARetryStartsTheDigestAfresh) {
  server.on(path, {{.body = archive("A"), .then = Answer::Then::HangUp},
                   Answer::with_status(502),
                   {.body = archive("A"), .chunked = true}});
  expect_verified(verify());
}

TEST_F(Verify, AStalledBodyTimesOut) {
  server.serve(path, {.body = archive("A"), .then = Answer::Then::Stall});
  expect_unverified(verify({"--timeout", "100ms", "--retries", "0"}), "timed out");
  expect_unverified(verify({"--max-time", "100ms", "--retries", "0"}), "timed out");
}

TEST_F(Verify, TheSizeIsCappedWhetherAnnouncedOrNot) {
  for (const bool chunked : {false, true}) {
    server.serve(path, {.body = std::string(2000, 'x'), .chunked = chunked});
    expect_unverified(verify({"--max-size", "1K"}), "--max-size");
  }
}

TEST_F(Verify, AnEncodedBodyIsHashedAsItIsSent) {
  server.serve(path, {archive("A"), 200, {"Content-Encoding: gzip"}});
  expect_verified(verify());
  EXPECT_EQ(server.requests().at(0).headers["accept-encoding"], "identity");
}

TEST_F(Verify, ARedirectLoopEnds) {
  server.serve(path, Answer::redirect(302, "/back"));
  server.serve("/back", Answer::redirect(307, path));
  expect_unverified(verify(), "too many redirects");
  EXPECT_EQ(server.paths().size(), 11);
}

TEST_F(Verify, AnArchiveThatIsCalledHtmlIsStillAnArchive) {
  server.serve(path, {archive("Wrong"), 200, {"Content-Type: text/html"}});
  EXPECT_THAT(verify().brief, ElementsAre("error checksum-mismatch 2"));
}

TEST_F(Verify, ACertificateMustBeTrusted) {
  const Certificate own = certificate();
  server.offer_tls(own);
  publish(path, "A");
  recipe_at(server.https_url());
  expect_unverified(verify(), "certificate");
  EXPECT_THAT(server.paths(), IsEmpty());
  trust(own);
  expect_verified(verify());
}

TEST_F(Verify, ACertificateMustNameTheHost) {
  const Certificate other = certificate("DNS:other.test");
  server.offer_tls(other);
  trust(other);
  publish(path, "A");
  recipe_at(server.https_url());
  expect_unverified(verify(), "certificate");
}

TEST_F(Verify, SpeaksHttp2) {
  const Certificate own = certificate();
  trust(own);
  work.write("../www" + path, archive("A"));
  const auto http2 = ServerProgram::http2(work.path("../www"), own);
  recipe_at(http2.url());
  expect_verified(verify());
  EXPECT_THAT(urls().err, HasSubstr("1 URL alive"));
  recipe_at(http2.url("/gone"));
  expect_unverified(verify(), "HTTP 404");
}

TEST_F(Verify, SpeaksFtp) {
  work.write("../ftp" + path, archive("A"));
  work.write("../ftp/cut-demo-2.3.tar.gz", archive("A"));
  const auto ftp = ServerProgram::ftp(work.path("../ftp"));
  recipe_at(ftp.url());
  expect_verified(verify());
  recipe_at(ftp.url("/gone"));
  expect_unverified(verify(), "FTP 550");
  recipe(replace_all(kOneVersion, "<url>/", ftp.url("/cut-")));
  expect_unverified(verify(), "broke off");
}

TEST_F(Verify, AMirrorHitDoesNotShowThatUpstreamLives) {
  mirror.serve(mirror_path("<sha256 A>"), {archive("A")});
  const Verdicts result = verify({"--mirror", mirror.url("/")});
  EXPECT_THAT(result.brief, ElementsAre("error dead-url 1"));
  EXPECT_THAT(result.err, HasSubstr("1 from a mirror"));
}

TEST_F(Verify, MirrorOnlyContactsNothingElse) {
  publish(path, "A");
  expect_unverified(verify({"--mirror", mirror.url(), "--mirror-only"}), "no mirror has it");
  work.write("../my mirror" + mirror_path("<sha256 A>"), archive("A"));
  for (const std::string& folder :
       {"file://" + work.path("../my mirror"), std::string("../my mirror")}) {
    expect_verified(verify({"--mirror", folder, "--mirror-only"}), "1 from a mirror");
  }
  EXPECT_EQ(server.connections(), 0);
}

TEST_F(Verify, MirrorPathsFollowSpacksExtensions) {
  recipe(R"(
    version("2.3", sha256="<sha256 A>", url="<url>/demo-2.3.tgz?raw=1")
    version("2.4", sha256="<sha256 B>", url="<url>/demo-2.4.tar.gz", expand=False)
    version("2.5", sha256="<sha256 C>", url="<url>/get?id=5", extension="zip")
    patch("<url>/plain.patch", sha256="<sha256 D>")
    patch("<url>/packed.patch.gz", sha256="<sha256 Inner>", archive_sha256="<sha256 E>"))");
  verify({"--mirror", mirror.url(), "--mirror-only"});
  EXPECT_THAT(mirror.paths(),
              UnorderedElementsAre(mirror_path("<sha256 A>", ".tgz"), mirror_path("<sha256 B>", ""),
                                   mirror_path("<sha256 C>", ".zip"), mirror_path("<sha256 D>", ""),
                                   mirror_path("<sha256 E>", ".gz")));
}

TEST_F(Verify, AnUnusableMirrorIsAnError) {
  for (const Arguments& options : {Arguments{"--mirror", "nowhere"},
                                   {"--mirror", "s3://bucket"},
                                   {"--mirror-only"},
                                   {"--archives", "nowhere"}}) {
    EXPECT_EQ(verify(options).status, 2) << options.back();
  }
}

TEST_F(Verify, EachHostsBranchGetsAVerdictOfItsOwn) {
  recipe(R"(
    digests = {"linux": "<sha256 A>", "darwin": "<sha256 B>", "win32": "<sha256 C>"}
    version("2.3", sha256=digests[sys.platform], url=f"<url>/{sys.platform}.zip"))");
  publish("/linux.zip", "A");
  const Verdicts result = verify();
  ASSERT_EQ(result.brief.size(), 2);
  EXPECT_EQ(result.message(0), "could not verify version 2.3 for macOS on arm64: HTTP 404");
  EXPECT_EQ(result.message(1), "could not verify version 2.3 for Windows: HTTP 404");
}

TEST_F(Verify, AFallbackForAnUnknownUrlRaisesNoMismatch) {
  recipe(std::string(kOneVersion) +
         "\n    def url_for_version(self, v):\n        return compute(v)");
  publish(path, "Other");
  expect_unverified(verify(), "its URL could not be worked out");
}

TEST_F(Verify, AMissingOrInvalidChecksumIsNoSuccess) {
  publish(path, "A");
  recipe(replace_all(kOneVersion, "<sha256 A>", "abc"));
  expect_unverified(verify(), "not a valid md5");
  recipe(replace_all(kOneVersion, ", sha256=\"<sha256 A>\"", ""));
  expect_unverified(verify(), "no checksum");
}

TEST_F(Verify, SinceTakesEveryNewPairOfUrlAndDigest) {
  const std::string before = R"(
    version("2.3", sha256="<sha256 A>", url="<url>/same.zip")
    version("2.4", sha256="<sha256 B>", url="<url>/new-digest.zip")
    version("2.5", sha256="<sha256 C>", url="<url>/old-place.zip")
    resource(name="data", sha256="<sha256 B>", url="<url>/resource.zip"))";
  recipe(before);
  work.commit();
  EXPECT_EQ(verify({"--since", "main"}).status, 0);
  recipe("    # Lines move.\n" +
         replace_all(replace_all(before, "<sha256 B>", "<sha256 D>"), "old-place", "new-place"));
  recipe(kOneVersion, "added");
  verify({"--since", "main"});
  EXPECT_THAT(server.paths(),
              UnorderedElementsAre("/new-digest.zip", "/new-place.zip", "/resource.zip", path));
}

TEST_F(Verify, SinceSeesAChangeInABaseClassAndInANewPackageFolder) {
  work.write(recipe_path("heir"),
             "from spack.pkg.site.demo import Demo\nclass Heir(Demo):\n    pass\n");
  work.commit();
  recipe_at(server.url("/moved"));
  recipe(kOneVersion, "added");
  verify({"--since", "main", "packages/heir"});
  verify({"--since", "main", "packages/added"});
  EXPECT_THAT(server.paths(), ElementsAre("/moved" + path, path));
}

TEST_F(Verify, StagedReadsTheIndex) {
  work.commit();
  recipe_at(server.url("/staged"));
  work.git({"add", "."});
  recipe_at(server.url("/unstaged"));
  verify({"--staged"});
  EXPECT_THAT(server.paths(), ElementsAre("/staged" + path));
}

TEST_F(Verify, ATagMustStillNameItsCommit) {
  work.commit();
  const std::string first(trim(work.git({"rev-parse", "HEAD"})));
  work.git({"tag", "light"});
  work.git({"tag", "--annotate", "--message=Release", "annotated"});
  work.commit();
  work.git({"tag", "moved"});
  const std::string second(trim(work.git({"rev-parse", "HEAD"})));
  recipe(fmt::format(R"(
    git = "<url>/demo.git"
    version("1", tag="light", commit="{0}")
    version("2", tag="annotated", commit="{0}")
    version("3", tag="moved", commit="{0}")
    version("4", tag="deleted", commit="{0}"))",
                     first));
  work.git({"update-server-info"});
  const std::string smart = "001e# service=git-upload-pack\n0000" +
                            work.git({"upload-pack", "--stateless-rpc", "--advertise-refs", "."});
  for (const std::string& refs : {smart, work.read(".git/info/refs")}) {
    server.serve("/demo.git/info/refs?service=git-upload-pack", {refs});
    const Verdicts result = verify();
    EXPECT_THAT(result.brief, ElementsAre("error git-tag-mismatch 4", "error git-tag-mismatch 5"));
    EXPECT_EQ(result.detail("actual"), second);
    EXPECT_THAT(result.err, HasSubstr("2 by comparing a git tag with its commit"));
  }
  server.serve("/demo.git/info/refs?service=git-upload-pack", Answer::web_page());
  EXPECT_THAT(verify().brief, testing::Each(HasSubstr("warning unverified-source")));
}

TEST_F(Verify, AMismatchIsReportedEvenIfTheNetworkIsDown) {
  const std::array<LoopbackPort, 6> closed;
  std::string body =
      replace_all(kOneVersion, "<url>", fmt::format("http://127.0.0.1:{}", closed[0].number));
  for (const LoopbackPort& port : closed) {
    body +=
        fmt::format("\n    patch('http://127.0.0.1:{}/a.patch', sha256='<sha256 B>')", port.number);
  }
  recipe(body);
  mirror.serve(mirror_path("<sha256 A>"), {archive("Wrong")});
  const Verdicts result = verify({"--mirror", mirror.url()});
  EXPECT_EQ(result.status, 2);
  EXPECT_THAT(result.brief,
              ElementsAre(HasSubstr("error not-checked"), "error checksum-mismatch 2"));
  EXPECT_THAT(result.err, HasSubstr("6 network down"));
}

}  // namespace
}  // namespace spacklint::test
