#include <fmt/format.h>

#include "tests/fetchcheck/support/fetch_test.h"
#include "tests/fetchcheck/support/server_program.h"

namespace spacklint::test {
namespace {

class Urls : public FetchTest {
 protected:
  Urls() { recipe(kTwoVersions); }

  static constexpr std::string_view kTwoVersions = R"(
    url = "<url>/demo-2.3.tar.gz"
    version("2.4", sha256="<sha256 B>")
    version("2.3", sha256="<sha256 A>"))";

  /// Redirects each of the two versions to the same name below `folder`.
  void move_to(const std::string& folder, int status = 301) {
    for (const std::string path : {"/demo-2.3.tar.gz", "/demo-2.4.tar.gz"}) {
      server.serve(path, Answer::redirect(status, folder + path));
      publish(folder + path, "A");
    }
  }
};

TEST_F(Urls, LivingUrlsGiveNoFinding) {
  publish("*", "A");
  const Verdicts result = urls();
  EXPECT_EQ(result.status, 0);
  EXPECT_THAT(result.brief, IsEmpty());
  EXPECT_THAT(result.err, HasSubstr("2 URLs alive and 0 dead"));
}

TEST_F(Urls, OneDeadVersionIsReportedAtThatVersion) {
  publish("/demo-2.4.tar.gz", "B");
  server.serve("/demo-2.3.tar.gz", Answer::with_status(410));
  const Verdicts result = urls();
  EXPECT_EQ(result.status, 1);
  EXPECT_THAT(result.brief, ElementsAre("error dead-url 3"));
  EXPECT_EQ(result.detail("tried"), server.url("/demo-2.3.tar.gz: HTTP 410"));
}

TEST_F(Urls, ADeadClassUrlIsOneFinding) {
  const Verdicts result = urls();
  EXPECT_THAT(result.brief, ElementsAre("error dead-url 1"));
  EXPECT_EQ(result.message(), "dead URL for version 2.4 and 1 more: HTTP 404");
}

TEST_F(Urls, CandidatesAreTriedInOrderUntilOneLives) {
  recipe(R"(
    urls = ["<url>/a/demo-2.3.zip", "<url>/b/demo-2.3.zip", "<url>/c/demo-2.3.zip"]
    version("2.4", sha256="<sha256 A>"))");
  publish("/b/demo-2.4.zip", "A");
  EXPECT_THAT(urls().brief, IsEmpty());
  EXPECT_THAT(server.paths(), ElementsAre("/a/demo-2.4.zip", "/b/demo-2.4.zip"));
}

TEST_F(Urls, ASourceIsDeadOnlyIfEveryCandidateIs) {
  recipe(R"(
    urls = ["<url>/a/demo-2.3.zip", "<url>/b/demo-2.3.zip"]
    version("2.3", sha256="<sha256 A>"))");
  server.serve("/b/demo-2.3.zip", Answer::with_status(503));
  EXPECT_THAT(urls().brief, ElementsAre("note inconclusive-url 2"));
}

TEST_F(Urls, AVersionsOwnUrlHasNoFallback) {
  recipe(R"(
    url = "<url>/demo-2.3.tar.gz"
    version("2.3", sha256="<sha256 A>", url="<url>/own.tar.gz"))");
  publish("/demo-2.3.tar.gz", "A");
  EXPECT_THAT(urls().brief, ElementsAre("error dead-url 2"));
}

TEST_F(Urls, PagesRemotesResourcesAndPatchesAreChecked) {
  recipe(R"(
    homepage = "<url>/home"
    list_url = "<url>/list"
    git = "<url>/demo.git"
    version("main", branch="main")
    resource(name="data", url="<url>/data.tar.gz", sha256="<sha256 A>")
    patch("<url>/fix.patch", sha256="<sha256 B>"))");
  EXPECT_THAT(urls().brief,
              ElementsAre("warning dead-url 1", "warning dead-url 2", "note inconclusive-url 3",
                          "error dead-url 5", "error dead-url 6"));
  EXPECT_THAT(server.paths(), testing::Contains("/demo.git/info/refs?service=git-upload-pack"));
}

TEST_F(Urls, RefusalsAndFaultsAreNotesAndNeverDead) {
  for (const int status : {400, 401, 403, 429, 451, 500, 503}) {
    server.serve("*", Answer::with_status(status));
    const Verdicts result = urls();
    EXPECT_EQ(result.status, 0);
    EXPECT_THAT(result.brief, ElementsAre("note inconclusive-url 1"));
    EXPECT_THAT(result.message(), HasSubstr(fmt::format("HTTP {}", status)));
  }
}

TEST_F(Urls, ASilentServerIsANoteAndAFailureIfItIsTheOnlyOne) {
  server.serve("*", {.delay = std::chrono::milliseconds(500)});
  const Verdicts result = urls({"--timeout", "100ms", "--retries", "0"});
  EXPECT_THAT(result.brief, ElementsAre(HasSubstr("error not-checked"), "note inconclusive-url 1"));
  EXPECT_THAT(result.message(1), HasSubstr("timed out"));
  EXPECT_EQ(result.status, 2);
}

TEST_F(Urls, TheBodyIsNotAwaited) {
  server.serve("*", {.body = std::string(100'000, 'x'), .then = Answer::Then::Stall});
  EXPECT_THAT(urls().err, HasSubstr("2 URLs alive"));
}

TEST_F(Urls, AManualDownloadIsNotAsked) {
  recipe(std::string(kTwoVersions) + "\n    manual_download = True");
  const Verdicts result = urls();
  EXPECT_THAT(result.brief, ElementsAre("note not-checked 2"));
  EXPECT_THAT(result.err, HasSubstr("2 manual download"));
  EXPECT_THAT(server.paths(), IsEmpty());
}

TEST_F(Urls, AUrlThatIsNotUnderstoodIsNeverDead) {
  recipe(std::string(kTwoVersions) + R"(
    def url_for_version(self, version):
        return compute(version))");
  EXPECT_THAT(urls().brief, ElementsAre("note inconclusive-url 2"));
}

TEST_F(Urls, AnotherHostsUrlForTheSameDigestIsOnlyACandidate) {
  recipe(R"(
    version("2.3", sha256="<sha256 A>")
    def url_for_version(self, version):
        return f"<url>/demo-{version}-{sys.platform}.tar.gz")");
  publish("/demo-2.3-linux.tar.gz", "A");
  EXPECT_THAT(urls().brief, IsEmpty());
}

TEST_F(Urls, ARecipeThatCannotBeReadIsNoSuccess) {
  recipe("    version(");
  EXPECT_EQ(urls().status, 1);
}

TEST_F(Urls, FtpFilesAndFoldersAreChecked) {
  work.write("../ftp/pub/demo-2.4.tar.gz", archive("B"));
  const auto ftp = ServerProgram::ftp(work.path("../ftp"));
  recipe(fmt::format(R"(
    url = "{0}/pub/demo-2.3.tar.gz"
    homepage = "{0}/pub"
    version("2.4", sha256="<sha256 B>")
    version("2.3", sha256="<sha256 A>")
    resource(name="data", url="{0}/gone/data.tar.gz", sha256="<sha256 A>"))",
                     ftp.url()));
  const Verdicts result = urls();
  EXPECT_THAT(result.brief, ElementsAre("error dead-url 4", "error dead-url 5"));
  EXPECT_THAT(result.err, HasSubstr("2 URLs alive and 2 dead"));
}

TEST_F(Urls, APermanentMoveHasOneUnsafeFix) {
  move_to("/new");
  EXPECT_THAT(urls({"--fix"}).brief, ElementsAre("warning moved-url 1"));
  EXPECT_EQ(saved(), recipe_text(kTwoVersions));
  const Verdicts preview = urls({"--fix", "--unsafe-fixes", "--diff"});
  EXPECT_EQ(preview.status, 1);
  EXPECT_THAT(preview.out, HasSubstr(expand("+    url = \"<url>/new/demo-2.3.tar.gz\"\n")));
  EXPECT_EQ(saved(), recipe_text(kTwoVersions));
  EXPECT_EQ(urls({"--fix", "--unsafe-fixes"}).status, 0);
  EXPECT_THAT(saved(), HasSubstr(expand("url = \"<url>/new/demo-2.3.tar.gz\"\n")));
  EXPECT_THAT(urls().brief, IsEmpty());
}

TEST_F(Urls, ATemporaryRedirectIsNoMove) {
  move_to("/signed", 302);
  EXPECT_THAT(urls().brief, IsEmpty());
}

TEST_F(Urls, AMoveOfOnlySomeVersionsHasNoFix) {
  move_to("/new");
  publish("/demo-2.4.tar.gz", "B");
  const Verdicts result = urls();
  EXPECT_THAT(result.brief, ElementsAre("note moved-url 1"));
  EXPECT_TRUE(result.findings[0]["fix"].is_null());
}

TEST_F(Urls, AServersTextNeverBecomesCode) {
  recipe(R"(    homepage = "<url>/home")");
  server.serve("/home", Answer::redirect(301, "/x\"+{y}+\""));
  server.serve("*", Answer::web_page());
  EXPECT_THAT(urls({"--fix", "--unsafe-fixes"}).brief, ElementsAre("warning moved-url 1"));
  EXPECT_EQ(saved(), recipe_text(R"(    homepage = "<url>/home")"));
}

TEST_F(Urls, AnInheritedUrlIsNotFixedInARecipeThatWasNotNamed) {
  move_to("/new");
  work.write(recipe_path("heir"),
             "from spack.pkg.site.demo import Demo\nclass Heir(Demo):\n    pass\n");
  EXPECT_THAT(urls({"--fix", "--unsafe-fixes", "packages/heir"}).brief,
              ElementsAre("warning moved-url 1"));
  EXPECT_EQ(saved(), recipe_text(kTwoVersions));
}

TEST_F(Urls, HttpThatWorksAsHttpsHasASafeFix) {
  const Certificate own = certificate();
  server.offer_tls(own);
  publish("*", "A");
  EXPECT_THAT(urls().brief, IsEmpty()) << "the certificate is not trusted yet";
  trust(own);
  EXPECT_THAT(urls().brief, ElementsAre("warning https-available 1"));
  EXPECT_EQ(urls({"--fix"}).status, 0);
  EXPECT_THAT(saved(), HasSubstr(server.https_url("/demo-2.3.tar.gz")));
}

TEST_F(Urls, HttpsThatServesSomethingElseIsNotOffered) {
  const Certificate own = certificate();
  server.offer_tls(own);
  trust(own);
  server.on("*", [](const HttpRequest& request) {
    return Answer{archive(request.secure ? "of another site" : "A")};
  });
  EXPECT_THAT(urls().brief, IsEmpty());
}

TEST_F(Urls, OnlyLivingUrlsAreRemembered) {
  publish("/demo-2.4.tar.gz", "B");
  const Arguments quiet = {"--ignore", "https-available"};
  urls(quiet);
  EXPECT_THAT(urls(quiet).err, HasSubstr("1 URL alive and 1 dead (1 answer from the cache)"));
  EXPECT_EQ(server.paths().size(), 3);
  server.serve("/demo-2.4.tar.gz", Answer::with_status(404));
  EXPECT_THAT(urls({"--max-age", "0"}).err, HasSubstr("0 URLs alive and 2 dead"));
  EXPECT_THAT(urls({"--no-cache"}).err, HasSubstr("0 URLs alive and 2 dead"));
  EXPECT_THAT(urls().err, HasSubstr("0 URLs alive and 2 dead"))
      << "what was seen dead is forgotten";
}

TEST_F(Urls, ManySilentHostsMeanThatTheNetworkIsDown) {
  const std::array<LoopbackPort, 6> closed;
  std::string body;
  for (const LoopbackPort& port : closed) {
    body +=
        fmt::format("    patch('http://127.0.0.1:{}/a.patch', sha256='<sha256 A>')\n", port.number);
  }
  recipe(body);
  const Verdicts down = urls();
  EXPECT_EQ(down.status, 2);
  EXPECT_EQ(down.out, "");
  EXPECT_THAT(down.err, testing::MatchesRegex("spacklint: the network seems to be down[^\n]*\n"));

  recipe(body + "    homepage = '<url>/gone'");
  EXPECT_EQ(urls().status, 1) << "one answer is enough";
}

TEST_F(Urls, CommentsAndSettingsSilenceFindings) {
  recipe(R"(    homepage = "<url>/home"  # spacklint: ignore[dead-url])");
  recipe(R"(    homepage = "<url>/home")", "other");
  work.write("spacklint.toml", "[per-path-ignores]\nother = ['dead-url']\n");
  EXPECT_THAT(urls().brief, IsEmpty());
  EXPECT_THAT(urls({"--isolated"}).brief, ElementsAre("warning dead-url 1"));
}

TEST_F(Urls, SettingsThatSelectOtherRulesDoNotSilenceIt) {
  work.write("spacklint.toml", "select = ['syntax-error']\n");
  EXPECT_THAT(urls().brief, ElementsAre("error dead-url 1"));
}

TEST_F(Urls, SinceAsksOnlyWhatChanged) {
  work.commit();
  recipe(std::string(kTwoVersions) + "\n    version('2.5', sha256='<sha256 C>')");
  EXPECT_THAT(urls({"--since", "main"}).brief, ElementsAre("error dead-url 4"));
  EXPECT_THAT(server.paths(), ElementsAre("/demo-2.5.tar.gz"));
}

TEST_F(Urls, BadOptionsAreRefusedBeforeAnyRequest) {
  for (const Arguments& options : {Arguments{"--timeout", "soon"},
                                   {"--timeout", "0"},
                                   {"--max-age", "99999999999999999999d"},
                                   {"--connections", "0"},
                                   {"--user-agent", "a\r\nb"},
                                   {"--skip-host", "http://a.test/"}}) {
    const Verdicts result = urls(options);
    EXPECT_EQ(result.status, 2);
    EXPECT_THAT(result.err, HasSubstr(options[0]));
  }
  EXPECT_THAT(server.paths(), IsEmpty());
}

}  // namespace
}  // namespace spacklint::test
