#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>

#include <csignal>
#include <filesystem>

#include "lint/base/descriptor.h"
#include "lint/base/strings.h"
#include "tests/fetchcheck/support/fetch_test.h"

namespace spacklint::test {
namespace {

namespace fs = std::filesystem;

class Migrate : public FetchTest {
 protected:
  static constexpr std::string_view kOld = R"(
    url = "<url>/demo-2.3.tar.gz"
    version("2.3", md5="<md5 A>"))";
  const std::string migrated = replace_all(kOld, "md5", "sha256");
  const std::string path = "/demo-2.3.tar.gz";

  Migrate() { recipe(kOld); }

  std::vector<std::string> files_in(std::string_view folder) const {
    std::vector<std::string> names;
    for (const auto& entry : fs::recursive_directory_iterator(work.path(folder))) {
      if (!entry.is_directory())
        names.push_back(entry.path().string().substr(work.path(folder).size()));
    }
    return names;
  }

  void interrupt_and_resume(int signal);
};

TEST_F(Migrate, EndsWithWhatWasMigratedAndWhyTheRestWasNot) {
  recipe(std::string(kOld) + R"(
    version("2.4", md5="<md5 B>")
    version("2.5", md5="<md5 C>")
    version("2.6", md5="<md5 D>")
    version("2.7", md5="<md5 E>")
    version("2.8", sha256="<sha256 F>"))");
  publish(path, "A");
  publish("/demo-2.4.tar.gz", "Wrong");
  server.serve("/demo-2.5.tar.gz", Answer::web_page());
  const Verdicts result = migrate();
  EXPECT_EQ(result.status, 1);
  EXPECT_THAT(result.err, testing::StartsWith("Migrated 1 checksum in 1 file.\n"
                                              "4 sources were not migrated:\n"
                                              "      2 not found\n"
                                              "      1 checksum mismatch\n"
                                              "      1 web page instead of the file\n"));
  EXPECT_THAT(server.paths(), Not(testing::Contains("/demo-2.8.tar.gz")));
}

TEST_F(Migrate, ACutBodyMigratesNothing) {
  server.serve(path, {.body = archive("A") + archive("A"), .then = Answer::Then::HangUp});
  EXPECT_THAT(migrate().brief, ElementsAre("warning unverified-source 2"));
  EXPECT_EQ(saved(), recipe_text(kOld));
}

TEST_F(Migrate, AMirrorWithWrongBytesGivesWayToUpstream) {
  mirror.serve(mirror_path("<md5 A>"), {archive("Wrong")});
  publish(path, "A");
  EXPECT_EQ(migrate({"--mirror", mirror.url()}).status, 0);
  EXPECT_EQ(saved(), recipe_text(migrated));
}

TEST_F(Migrate, AnOldMirrorHasOnlyThePackagesPath) {
  work.write("../old/demo/demo-2.3.tar.gz", archive("A"));
  EXPECT_EQ(migrate({"--mirror", "../old", "--mirror-only"}).status, 0);
  EXPECT_EQ(saved(), recipe_text(migrated));
}

TEST_F(Migrate, AManualDownloadComesFromAFolderOfArchives) {
  const std::string manual = "\n    manual_download = True";
  recipe(std::string(kOld) + manual);
  EXPECT_THAT(migrate().brief, ElementsAre("note unverified-source 2"));
  work.write("../my files/demo-2.3.tar.gz", archive("Wrong"));
  EXPECT_THAT(migrate({"--archives", "../my files"}).brief,
              ElementsAre("error checksum-mismatch 2"));
  work.write("../my files/sub/renamed (1).tgz", archive("A"));
  EXPECT_EQ(migrate({"--archives", "../my files"}).status, 0);
  EXPECT_EQ(saved(), recipe_text(migrated + manual));
}

TEST_F(Migrate, ADiffWritesNothingAndApplies) {
  publish(path, "A");
  const Verdicts preview = migrate({"--diff"});
  EXPECT_EQ(preview.status, 1);
  EXPECT_THAT(preview.err, HasSubstr("Would migrate 1 checksum in 1 file"));
  EXPECT_EQ(saved(), recipe_text(kOld));
  work.write("../preview.diff", preview.out);
  work.git({"apply", "../preview.diff"});
  EXPECT_EQ(saved(), recipe_text(migrated));
}

TEST_F(Migrate, AFileEditedMeanwhileIsLeftAlone) {
  const std::string edited = std::string(kOld) + "  # mine";
  server.on(path, [&](const HttpRequest&) {
    recipe(edited);
    return Answer{archive("A")};
  });
  const Verdicts result = migrate();
  EXPECT_THAT(result.brief, ElementsAre("warning unmigrated-checksum 2"));
  EXPECT_THAT(result.message(), HasSubstr("edited meanwhile"));
  EXPECT_EQ(saved(), recipe_text(edited));
}

TEST_F(Migrate, AFixThatIsMadeDuringTheDownloadStays) {
  const std::string twice = "\n    version('2.2', sha256='<sha256 B>')";
  recipe(std::string(kOld) + twice + twice);
  // The server answers only after another run of spacklint has fixed the recipe.
  server.on(path, [&](const HttpRequest&) {
    work.spacklint({"check", "--select", "duplicate-version", "--fix"});
    return Answer{archive("A")};
  });
  EXPECT_THAT(migrate().message(), HasSubstr("edited meanwhile"));
  EXPECT_EQ(saved(), recipe_text(std::string(kOld) + twice));
  EXPECT_THAT(migrate().brief, IsEmpty());
  EXPECT_EQ(saved(), recipe_text(migrated + twice));
}

TEST_F(Migrate, AFileThatAnotherRunIsWritingIsLeftAlone) {
  publish(path, "A");
  const Descriptor other_run(::open(work.path(recipe_path()).c_str(), O_RDONLY | O_CLOEXEC));
  ASSERT_EQ(::flock(other_run.get(), LOCK_EX), 0);
  const Verdicts result = migrate();
  EXPECT_THAT(result.brief, ElementsAre("warning unmigrated-checksum 2"));
  EXPECT_THAT(result.message(), HasSubstr("another program"));
  EXPECT_EQ(saved(), recipe_text(kOld));
}

TEST_F(Migrate, TheFilesModeStays) {
  publish(path, "A");
  const fs::perms mode = fs::perms::owner_all | fs::perms::group_read;
  fs::permissions(work.path(recipe_path()), mode);
  migrate();
  EXPECT_EQ(saved(), recipe_text(migrated));
  EXPECT_EQ(fs::status(work.path(recipe_path())).permissions(), mode);
}

TEST_F(Migrate, NothingIsWrittenThroughALink) {
  publish(path, "A");
  fs::rename(work.path(recipe_path()), work.path("real.py"));
  fs::create_symlink("../../real.py", work.path(recipe_path()));
  EXPECT_THAT(migrate().message(), HasSubstr("link"));
  EXPECT_EQ(work.read("real.py"), recipe_text(kOld));
}

TEST_F(Migrate, AnInheritedDigestIsWrittenOnlyInAPackageThatWasNamed) {
  publish(path, "A");
  work.write(recipe_path("heir"),
             "from spack.pkg.site.demo import Demo\nclass Heir(Demo):\n    pass\n");
  EXPECT_THAT(migrate({"packages/heir"}).message(),
              HasSubstr("outside the packages that were given"));
  EXPECT_EQ(saved(), recipe_text(kOld));
  EXPECT_THAT(migrate().err, HasSubstr("Migrated 1 checksum in 1 file"));
  EXPECT_EQ(saved(), recipe_text(migrated));
}

TEST_F(Migrate, AFilledMirrorServesTheMigratedRecipes) {
  recipe(std::string(kOld) + R"(
    version("2.4", md5="<md5 B>")
    resource(name="same", url="<url>/same.tgz", md5="<md5 A>"))");
  publish("*", "A");
  migrate({"--diff"});
  migrate({"--fill-mirror", "../new"});
  EXPECT_THAT(files_in("../new"),
              UnorderedElementsAre(mirror_path("<sha256 A>"), mirror_path("<sha256 A>", ".tgz")));
  EXPECT_THAT(verify({"--mirror", "../new", "--mirror-only"}).err, HasSubstr("2 from a mirror"));
}

TEST_F(Migrate, AMirrorThatCannotBeFilledStopsIt) {
  publish(path, "A");
  const Verdicts result = migrate({"--fill-mirror", "repo.yaml/new"});
  EXPECT_EQ(result.status, 2);
  EXPECT_THAT(result.err, HasSubstr("cannot fill the mirror"));
  EXPECT_EQ(saved(), recipe_text(kOld));
}

void Migrate::interrupt_and_resume(int signal) {
  constexpr int kPackages = 6;
  const auto body = [](int i, std::string_view algorithm) {
    return fmt::format("    version('2.3', url='<url>/{0}.zip', {1}='<{1} {0}>')", i, algorithm);
  };
  fs::remove_all(work.path("packages"));
  for (int i = 0; i < kPackages; ++i) recipe(body(i, "md5"), fmt::format("p{}", i));
  std::atomic<int> asked = 0;
  std::jthread killer;
  server.on("*", [&](const HttpRequest& request) {
    Answer answer{archive(request.path.substr(1, 1))};
    if (++asked != 4) return answer;
    killer = std::jthread([&] {
      while (files_in("../new").size() < 4) std::this_thread::yield();
      ::kill(std::stoi(work.read("../pid")), signal);
    });
    answer.then = Answer::Then::Stall;
    return answer;
  });
  // The signal is sent once the stalled download appears as the fourth file in the mirror.
  const Outcome killed =
      work.run({"sh", "-c", "echo $$ >../pid; exec \"$@\"", "sh", "env", "--default-signal=INT",
                SPACKLINT_BINARY, "checksum", "migrate", "--allow-private", "--connections", "1",
                "--fill-mirror", "../new"});
  EXPECT_EQ(killed.status, 128 + signal);
  for (int i = 0; i < kPackages; ++i) {
    const std::string name = fmt::format("p{}", i);
    EXPECT_EQ(saved(name), recipe_text(body(i, "md5"), name));
  }

  const Verdicts resumed = migrate({"--fill-mirror", "../new", "--ignore", "dead-url"});
  EXPECT_THAT(resumed.err,
              HasSubstr("Migrated 6 checksums in 6 files (3 downloads from an earlier run)"));
  EXPECT_EQ(asked, kPackages + 1);
  EXPECT_EQ(files_in("../new").size(), kPackages);
  for (int i = 0; i < kPackages; ++i) {
    const std::string name = fmt::format("p{}", i);
    EXPECT_EQ(saved(name), recipe_text(body(i, "sha256"), name));
  }
}

TEST_F(Migrate, AKillLosesNothing) { interrupt_and_resume(SIGKILL); }
TEST_F(Migrate, CtrlCLosesNothing) { interrupt_and_resume(SIGINT); }

TEST_F(Migrate, TheTemporaryFileOfAKilledWriteIsRemoved) {
  publish(path, "A");
  const std::string ended(trim(work.run({"sh", "-c", "echo $$"}).out));
  const std::string in_use = fmt::format(".{}-0.tmp", ::getpid());
  work.write(recipe_path() + "." + ended + "-0.tmp", "half");
  work.write(recipe_path() + in_use, "half");
  migrate();
  EXPECT_THAT(files_in("packages/demo"),
              UnorderedElementsAre("/package.py", "/package.py" + in_use));
}

}  // namespace
}  // namespace spacklint::test
