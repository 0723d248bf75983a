#include "lint/api/table.h"

#include <gtest/gtest.h>

#include "lint/base/error.h"
#include "lint/base/strings.h"

namespace spacklint::api {
namespace {

TEST(Releases, AreReadFromRanges) {
  EXPECT_EQ(releases_in("1.0:"), kSince1);
  EXPECT_EQ(releases_in(":0.23"), kBefore1);
  EXPECT_EQ(releases_in("1.1.0"), release("1.1"));
  EXPECT_EQ(releases_in("0.23,1.0:1.1"), release("0.23") | release("1.0") | release("1.1"));
  for (const auto* wrong : {"", "1", "1.9", "1.2:1.0", "develop", "1.1.", "1.0:1.1:1.2"}) {
    EXPECT_THROW(releases_in(wrong), Error) << wrong;
  }
}

TEST(Releases, AreDescribedByRuns) {
  EXPECT_EQ(describe(release("0.23")), "Spack 0.23");
  EXPECT_EQ(describe(releases_in("1.0:1.2")), "Spack 1.0 to 1.2");
  EXPECT_EQ(describe(releases_in("0.10:0.13,1.1:1.2")), "Spack 0.10 to 0.13, 1.1 and 1.2");
}

TEST(Target, FailsInEachStatedReleaseButOnlyInAllInferredOnes) {
  EXPECT_EQ((Target{kSince1, true}.failing(since("1.1"))), release("1.0"));
  EXPECT_EQ((Target{kSince1, false}.failing(since("1.1"))), 0U);
  EXPECT_EQ((Target{kSince1, false}.failing(kBefore1)), kSince1);
}

TEST(ApiTable, KnowsWhatEachReleaseExports) {
  EXPECT_EQ(releases_with(kPackageStar, "cmake_cache_option") & kSince1, 0U);
  EXPECT_EQ(releases_with(kImplicitImport, "cmake_cache_option") & kSince1, kSince1);
  EXPECT_EQ(releases_with(kPackageStar, "default_args"), since("0.21"));
  EXPECT_EQ(releases_with("spack.build_systems.cmake"), kBefore1);
  EXPECT_EQ(releases_with("spack.nosuch"), 0U);
  EXPECT_EQ(releases_with("llnl", kDeprecated), kSince1);
  EXPECT_EQ(find(kPackageStar, "join_path", kEveryRelease).value_or(Entry()).type, "str");
  EXPECT_EQ(find(kPackageStar, "conflicts", release("0.22")).value_or(Entry()).parameters,
            "conflict_spec,when=,msg:str?=");
}

TEST(ApiTable, FollowsBases) {
  const auto member = [](auto cls, auto name) {
    return find_member(cls, name, kEveryRelease).value_or(Entry());
  };
  EXPECT_EQ(member("CMakePackage", "prefix").type, "Prefix");
  EXPECT_EQ(member("Prefix", "split").owner, "str");
  EXPECT_EQ(member("CMakeBuilder", "phases").value, "cmake build install");
  EXPECT_EQ(releases_with_member("StandardVersion", "up_to"), kEveryRelease);
  EXPECT_EQ(releases_with_member("CMakePackage", "nosuch"), 0U);
}

TEST(ApiTable, IsWellFormed) {
  for (const auto owner : owners()) {
    Entry previous;
    Releases seen = 0;
    for (const Entry& entry : entries(owner)) {
      if (entry.name != previous.name) seen = 0;
      EXPECT_LE(entry.kind, Kind::Attribute) << owner << ' ' << entry.name;
      EXPECT_EQ(entry.releases & (seen | ~releases_with(owner)), 0U) << owner << ' ' << entry.name;
      for (const auto base : split_words(entry.name == kBases ? entry.value : "")) {
        EXPECT_EQ(entry.releases & ~releases_with(base), 0U) << owner << ' ' << base;
      }
      seen |= entry.releases;
      previous = entry;
    }
  }
}

TEST(ApiTable, TakesParametersApart) {
  using enum Parameter::Passing;
  const auto all = parameters_of("a,/,b:str?=,*rest:str,c=,**more");
  ASSERT_EQ(all.size(), 5U);
  EXPECT_EQ(all[0].passing, ByPosition);
  EXPECT_TRUE(all[1].name == "b" && all[1].type == "str?" && all[1].has_default);
  EXPECT_TRUE(all[2].name == "rest" && all[2].passing == Rest);
  EXPECT_EQ(all[3].passing, ByKeyword);
  EXPECT_EQ(all[4].passing, RestByKeyword);
  EXPECT_EQ(parameters_of("*,key").at(0).passing, ByKeyword);
}

}  // namespace
}  // namespace spacklint::api
