#include <gmock/gmock.h>

#include "fetchcheck/net/git_refs.h"
#include "fetchcheck/sources/hasher.h"
#include "fetchcheck/sources/journal.h"
#include "fetchcheck/sources/mirror.h"
#include "tests/support/scratch.h"

namespace spacklint::fetch {
namespace {

using namespace std::chrono_literals;
using testing::Pointee;

TEST(Digest, GivesThePublishedValues) {
  EXPECT_EQ(hex_digest("md5", "abc"), "900150983cd24fb0d6963f7d28e17f72");
  EXPECT_EQ(hex_digest("sha1", "abc"), "a9993e364706816aba3e25717850c26c9cd0d89d");
  EXPECT_EQ(hex_digest("sha256", "abc"),
            "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
}

TEST(MirrorLayout, ARecipesTextCannotLeadOutOfIt) {
  EXPECT_EQ(mirror_suffix("https://github.com/a/b/tarball/v1", true, ""), ".tar.gz");
  EXPECT_EQ(mirror_suffix("https://a.test/b.zip", true, "/../../x"), "");
}

TEST(RefScanner, FindsARefWhereverTheStreamIsCut) {
  const std::string id(40, 'a');
  const std::string refs = "001e# service=git-upload-pack\n0000003a" + id + " refs/tags/v1\n0000";
  for (std::size_t cut = 0; cut < refs.size(); ++cut) {
    RefScanner scanner;
    scanner.want("v1");
    scanner.write(refs.substr(0, cut));
    scanner.write(refs.substr(cut));
    EXPECT_EQ(scanner.id("refs/tags/v1"), id) << cut;
  }
}

TEST(Journal, ResultsAge) {
  const test::Scratch cache;
  const Journal::Time then = std::chrono::system_clock::now();
  Journal(cache.path(), "urls", 1h).record("key", "value", then);
  EXPECT_NE(Journal(cache.path(), "urls", 1h, then + 59min).find("key"), nullptr);
  EXPECT_EQ(Journal(cache.path(), "urls", 1h, then + 61min).find("key"), nullptr);
}

TEST(Journal, ATornOrAlteredLineSpoilsNoOther) {
  const test::Scratch cache;
  const std::string file = "fetch/migrate.v1.log";
  {
    Journal journal(cache.path(), "migrate", std::nullopt);
    journal.record("whole", "one");
    journal.record("torn", "two");
  }
  const std::string text = cache.read(file);
  cache.write(file, text.substr(0, text.size() - 1));
  Journal(cache.path(), "migrate", std::nullopt).record("later", "three");
  const Journal journal(cache.path(), "migrate", std::nullopt);
  EXPECT_THAT(journal.find("whole"), Pointee(std::string("one")));
  EXPECT_EQ(journal.find("torn"), nullptr);
  EXPECT_THAT(journal.find("later"), Pointee(std::string("three")));
}

TEST(Journal, TheFirstFormatStillOpens) {
  const test::Scratch cache;
  cache.write("fetch/migrate.v1.log",
              "\n9f7966e7c393b5a7 1790000000 "
              "2c89b7e560fb8c30d1c61408e91e4a84934ff0d24e68e51a6fdb744a1bb717fe "
              "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
  const Journal journal(cache.path(), "migrate", std::nullopt);
  EXPECT_THAT(journal.find(hex_digest("md5", "abc")), Pointee(hex_digest("sha256", "abc")));
}

}  // namespace
}  // namespace spacklint::fetch
