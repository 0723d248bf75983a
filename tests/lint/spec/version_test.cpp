#include "lint/spec/version.h"

#include <gtest/gtest.h>

#include "lint/base/strings.h"
#include "lint/spec/version_list.h"

namespace spacklint {
namespace {

Version version(std::string_view text) { return Version::parse(text).value(); }
VersionList list(std::string_view text) { return VersionList::parse(text).value(); }

TEST(Version, OrdersWordsThenNumbersThenBranches) {
  const auto rising = split_words(
      "abc r12 0 0.9 1.2alpha 1.2beta2 1.2rc1 1.2rc10 1.2 1.2a1 1.2.dev1 1.2.0 1.2.9 1.2.main 1.10 "
      "99999999999999999999999 stable nightly trunk head master main develop");
  for (std::size_t i = 1; i < rising.size(); ++i) {
    EXPECT_LT(version(rising[i - 1]), version(rising[i])) << rising[i];
  }
}

TEST(Version, OrdersNumbersOfEveryWidthAtAnyDepth) {
  const auto rising = split_words(
      "0 1 198 199 200 255 256 65535 65536 4294967296 999999999999999998 999999999999999999 "
      "1000000000000000000 1000000000000000001 9999999999999999999 10000000000000000000");
  for (const std::string prefix : {"", "1.", "1.2.3.4.5.6.", "1.2.3.4.5.6.7.8.9.", "1.2rc"}) {
    for (std::size_t i = 1; i < rising.size(); ++i) {
      const std::string lower = prefix + std::string(rising[i - 1]);
      const Version higher = version(prefix + std::string(rising[i]));
      EXPECT_LT(version(lower), higher) << lower;
      for (const std::string& range : {lower, "=" + lower, ":" + lower}) {
        EXPECT_TRUE(list(range).contains(version(lower))) << range;
        EXPECT_FALSE(list(range).contains(higher)) << range;
      }
    }
  }
}

TEST(Version, IgnoresSeparatorsAndLeadingZeros) {
  for (const auto text : {"1-2", "1_2", "1.02", "01.2"}) EXPECT_EQ(version(text), version("1.2"));
}

TEST(Version, RejectsOtherCharacters) {
  for (const auto text : {"1 2", "1+a", "=1", "1/2"}) EXPECT_FALSE(Version::parse(text)) << text;
}

TEST(VersionList, ABareVersionIsAPrefix) {
  EXPECT_TRUE(list("1.2").contains(version("1.2.9")));
  EXPECT_FALSE(list("1.2").contains(version("1.20")));
  EXPECT_FALSE(list("=1.2").contains(version("1.2.0")));
  EXPECT_TRUE(list(":1.2").contains(version("1.2.9")));
  EXPECT_FALSE(list("1.2.0:").contains(version("1.2")));
}

TEST(VersionList, PreReleasesLieBelowTheirRelease) {
  EXPECT_FALSE(list("1.2:").contains(version("1.2rc1")));
  EXPECT_TRUE(list(":1.1").contains(version("1.2rc1")));
  EXPECT_TRUE(list("1.2").contains(version("1.2.0rc1")));
}

TEST(VersionList, TellsReversedFromEmptyRanges) {
  EXPECT_FALSE(VersionList::parse("3:1"));
  EXPECT_TRUE(list("1.3:1.2").matches_nothing());
  EXPECT_FALSE(list("3.4:3").matches_nothing());
}

TEST(VersionList, ACommaIsAUnion) {
  EXPECT_TRUE(list("3.14:,:4").matches_everything());
  EXPECT_TRUE(list("1:3").satisfies(list("1,2,3")));
  EXPECT_FALSE(list("1,3").intersects(list("2")));
}

}  // namespace
}  // namespace spacklint
