#include <fmt/format.h>

#include "lint/base/strings.h"
#include "tests/fetchcheck/support/fetch_test.h"

// Each test here reproduces a problem that users have reported of other tools for the same job.
namespace spacklint::test {
namespace {

class Reported : public FetchTest {
 protected:
  static constexpr std::string_view kVersion = R"(
    url = "<url>/demo-2.3.tar.gz"
    version("2.3", sha256="<sha256 A>"))";
  const std::string with_md5 = replace_all(kVersion, "sha256", "md5");
  const std::string path = "/demo-2.3.tar.gz";

  Reported() { recipe(kVersion); }
};

TEST_F(Reported, ANewVersionThatGives404FailsTheJob) {
  work.commit();
  recipe(std::string(kVersion) + "\n    version('2.4', sha256='<sha256 B>')");
  const Verdicts result = verify({"--since", "main"});
  EXPECT_EQ(result.status, 1);
  EXPECT_EQ(result.message(), "could not verify version 2.4: HTTP 404");
  EXPECT_THAT(result.err,
              testing::StartsWith("No source was verified.\n1 source was not verified:"));
}

TEST_F(Reported, NoDigestIsTakenFromAScrapedUrl) {
  const std::string body = with_md5 + "\n    list_url = '<url>/releases'";
  recipe(body);
  server.serve("/releases", {"<html><a href='/bin/demo-2.3.tar.gz'>binary</a></html>"});
  publish("/bin/demo-2.3.tar.gz", "A");
  EXPECT_THAT(migrate().brief, ElementsAre("warning unverified-source 2"));
  EXPECT_THAT(server.paths(), ElementsAre(path));
  EXPECT_EQ(saved(), recipe_text(body));
}

TEST_F(Reported, ResourcesAreCheckedAndMigrated) {
  const std::string body = "    resource(name='data', url='<url>/data.zip', md5='<md5 A>')";
  recipe(body);
  server.on("/data.zip", {{archive("Wrong")}, {archive("A")}});
  EXPECT_EQ(verify().message(), "the download of resource data does not match the recipe's md5");
  migrate();
  EXPECT_EQ(saved(), recipe_text(replace_all(body, "md5", "sha256")));
}

TEST_F(Reported, OneRunCoversVersionsResourcesAndNestedPatches) {
  recipe(std::string(kVersion) + R"(
    resource(name="data", url="<url>/data.zip", sha256="<sha256 B>")
    patch("<url>/own.patch", sha256="<sha256 C>")
    patch("local.patch")
    depends_on("zlib", patches=[patch("<url>/nested.patch", sha256="<sha256 D>")]))");
  publish("*", "Wrong");
  EXPECT_THAT(verify().brief,
              ElementsAre("error checksum-mismatch 2", "error checksum-mismatch 3",
                          "error checksum-mismatch 4", "error checksum-mismatch 6"));
}

TEST_F(Reported, ASignedRedirectThatRefusesHeadIsAlive) {
  server.serve(path, Answer::redirect(302, "/signed?key=1"));
  server.on("/signed?key=1", [](const HttpRequest& request) {
    return request.method == "GET" ? Answer{archive("A")} : Answer::with_status(403);
  });
  EXPECT_THAT(urls().brief, IsEmpty());
  EXPECT_THAT(verify().brief, IsEmpty());
}

TEST_F(Reported, AFailureShowsTheStatusAndTheFinalUrl) {
  server.serve(path, Answer::redirect(302, "/signed"));
  server.serve("/signed", Answer::with_status(403));
  const std::string tried = expand("<url>/demo-2.3.tar.gz: HTTP 403 at <url>/signed");
  EXPECT_EQ(urls().detail("tried"), tried);
  EXPECT_EQ(verify().detail("tried"), tried);
}

TEST_F(Reported, HtmlIsAVerdictOfItsOwnAfterRetriesAndOtherUrls) {
  recipe(R"(
    urls = ["<url>/a/demo-2.3.zip", "<url>/b/demo-2.3.zip"]
    version("2.3", sha256="<sha256 A>"))");
  server.serve("*", Answer::web_page());
  EXPECT_THAT(verify().brief, ElementsAre("error html-instead-of-archive 2"));
  EXPECT_EQ(server.paths().size(), 6);
  publish("/b/demo-2.3.zip", "A");
  const Verdicts result = verify();
  EXPECT_THAT(result.brief, ElementsAre("note html-instead-of-archive 2"));
  EXPECT_THAT(result.err, HasSubstr("1 from upstream"));
}

TEST_F(Reported, AMismatchShowsWhereItCameFromAndWhatItWas) {
  server.serve(path, Answer::redirect(302, mirror.url("/advert")));
  mirror.serve("/advert", {archive("Wrong"), 200, {"Content-Type: image/gif"}});
  const Verdicts result = verify();
  EXPECT_EQ(result.detail("final_url"), mirror.url("/advert"));
  EXPECT_EQ(result.detail("size"), "20");
  EXPECT_EQ(result.detail("content_type"), "image/gif");
}

TEST_F(Reported, RegeneratedArchivesAreMarkedGroupedAndNeverUpdated) {
  const std::string body = R"(
    url = "<url>/group/demo/-/archive/v2.3/demo-v2.3.tar.gz"
    version("2.3", md5="<md5 A>")
    version("2.4", md5="<md5 B>"))";
  recipe(body);
  publish("*", "Regenerated");
  for (const Verdicts& result : {verify(), migrate()}) {
    EXPECT_EQ(result.detail("generated"), "yes");
    EXPECT_THAT(result.err,
                HasSubstr(fmt::format("served by:\n      2 127.0.0.1:{}", server.port())));
  }
  EXPECT_EQ(saved(), recipe_text(body));
}

TEST_F(Reported, AFileThatWasUploadedAgainIsCaught) {
  server.on(path, {{archive("A")}, {archive("Again")}});
  EXPECT_EQ(verify().status, 0);
  EXPECT_THAT(verify({"--max-age", "1h"}).err, HasSubstr("1 by an earlier run"));
  const Verdicts result = verify();
  EXPECT_EQ(result.detail("expected"), expand("<sha256 A>"));
  EXPECT_EQ(result.detail("actual"), expand("<sha256 Again>"));
  EXPECT_EQ(verify({"--max-age", "1h"}).status, 1) << "what was seen to differ is forgotten";
}

TEST_F(Reported, OneDownloadFeedsBothDigests) {
  recipe(with_md5);
  server.on(path, {{archive("Tampered")}, {archive("A")}, {archive("Tampered")}});
  EXPECT_THAT(migrate().brief, ElementsAre("error checksum-mismatch 2"));
  EXPECT_EQ(saved(), recipe_text(with_md5));
  EXPECT_EQ(migrate().status, 0);
  EXPECT_EQ(saved(), recipe_text(kVersion));
  EXPECT_EQ(server.paths().size(), 2);
}

TEST_F(Reported, WeakDigestsAreListedOfflineAndThoseThatStayWithTheirReason) {
  recipe(with_md5 + "\n    version('2.4', sha256='<sha256 B>')\n    version('2.5', '<sha1 C>')");
  EXPECT_THAT(migrate({"--mirror", ".", "--mirror-only"}).brief,
              ElementsAre("warning unverified-source 2", "warning unverified-source 4"));
  EXPECT_EQ(server.connections(), 0);
  server.serve(path, Answer::with_status(403));
  const Verdicts result = migrate();
  EXPECT_EQ(result.message(0), "could not verify version 2.3: HTTP 403");
  EXPECT_EQ(result.message(1), "could not verify version 2.5: HTTP 404");
}

TEST_F(Reported, AMirrorServesTheMigrationAndUpstreamIsStillCalledDead) {
  recipe(with_md5);
  mirror.serve(mirror_path("<md5 A>"), {archive("A")});
  EXPECT_THAT(migrate({"--mirror", mirror.url(), "--diff"}).err, HasSubstr("error[dead-url]"));
  EXPECT_THAT(migrate({"--mirror", mirror.url()}).brief, ElementsAre("error dead-url 1"));
  EXPECT_EQ(saved(), recipe_text(kVersion));
  EXPECT_EQ(mirror.paths().size(), 1);
}

TEST_F(Reported, AHostThatBlocksCheckersIsNotDeadAndCanBeSkipped) {
  server.serve("*", Answer::with_status(403));
  const Verdicts result = urls();
  EXPECT_EQ(result.status, 0);
  EXPECT_THAT(result.err, HasSubstr("1 blocked"));
  EXPECT_THAT(urls({"--skip-host", "127.0.0.1"}).brief, ElementsAre("note not-checked 2"));
  EXPECT_EQ(server.paths().size(), 1);
}

TEST_F(Reported, AHostThatRateLimitsIsTreatedAsAsked) {
  std::string body(kVersion);
  for (int i = 0; i < 5; ++i) body += fmt::format("\n    version('3.{}', sha256='<sha256 A>')", i);
  recipe(body);
  server.on("*", [](HttpRequest request) {
    return Answer{.status = request.headers["user-agent"] == "our-site/1" ? 200 : 429,
                  .delay = std::chrono::milliseconds(10)};
  });
  const Verdicts limited = urls({"--connections-per-host", "2"});
  EXPECT_EQ(limited.status, 0);
  EXPECT_THAT(limited.err, HasSubstr("6 rate-limited"));
  EXPECT_LE(server.most_at_once(), 2);
  EXPECT_THAT(urls({"--user-agent", "our-site/1"}).err, HasSubstr("6 URLs alive"));
}

}  // namespace
}  // namespace spacklint::test
