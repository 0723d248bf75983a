#include "upstream/metadata/bounds.h"

#include <gmock/gmock.h>

#include "lint/base/strings.h"

namespace spacklint::upstream {
namespace {

struct Example {
  std::string_view range;
  std::string_view allowed;
  std::string_view refused;
  std::string_view for_spack;
};

void expect_all(Numbering numbering, std::initializer_list<Example> examples) {
  for (const auto& [range, allowed, refused, for_spack] : examples) {
    const Bounds bounds = Bounds::parse(range, numbering);
    EXPECT_TRUE(bounds.is_exact) << range;
    EXPECT_EQ(bounds.as_spack_range(), for_spack) << range;
    for (const auto& [versions, expected] : {std::pair(allowed, true), std::pair(refused, false)}) {
      for (const std::string_view version : split_words(versions))
        EXPECT_EQ(bounds.allows(Release::parse(version, numbering).value()), expected)
            << range << " " << version;
    }
  }
}

TEST(Bounds, FollowPep440) {
  expect_all(Numbering::Python,
             {{">=1.0,<2", "1 1.0.post1 1.99", "1.0rc1 2.0rc1 2.0.dev0 2", "@1"},
              {">1.5", "1.5.1 1.5.0.1", "1.5 1.5.0 1.5.post3", "@1.5.1:"},
              {">1.0rc1", "1.0rc2 1.0", "1.0rc1 1.0b9", "@1:"},
              {"<1.0.post1", "1.0 1.0.post0", "1.0.post1 1.0-1 1.0.1", "@:1.0.0"},
              {">=1.0.post1", "1.0-2 1.0.1", "1.0", "@1.0.post1:"},
              {"<=1.5", "1.5.0", "1.5.1 1.5.post1", "@:1.5.0"},
              {">=1.2, !=1.5.*, !=1.7.1", "1.4.9 1.6 1.7.2", "1.5 1.5.3 1.5rc1 1.7.1",
               "@1.2:1.4,1.6:1.7.0,1.7.2:"},
              {"~=1.4.2", "1.4.2 1.4.9", "1.4.1 1.5.dev0", "@1.4.2:1.4"},
              {"==2.1.0", "2.1 2.1.0+cpu", "2.1.1 2.1.post1", "@2.1.0"},
              {">=3.11.*", "3.11 3.12", "3.10.9", "@3.11:"},
              {"==2.*", "2.0 2.9", "1.9 3", "@2"},
              {"!=3", "2.9 3.0.1", "3.0", "@:2,3.0.1:"},
              {"<0", "", "0", ""},
              {">=0", "0 1", "", ""}});
}

TEST(Bounds, ReadTheFormsOfPoetry) {
  expect_all(Numbering::Python, {{"^0.2.3", "0.2.9", "0.2.2 0.3", "@0.2.3:0.2"},
                                 {"~1.2", "1.2.9", "1.3", "@1.2"},
                                 {"1.x", "1 1.9", "0.9 2", "@1"},
                                 {">= 1.2 < 1.5", "1.4", "1.5", "@1.2:1.4"},
                                 {"^3.6 || ~2.7 || ^3.8", "2.7.18 3.7", "3.5 4", "@2.7,3.6:3"},
                                 {"*", "0 9", "", ""}});
}

TEST(Bounds, ADashSeparatesTheNumbersOfR) {
  expect_all(Numbering::Plain, {{">=\n  1.4-2", "1.4.2 1.4-10", "1.4-1 1.4", "@1.4.2:"}});
}

TEST(Bounds, PerlsVersionsAreFractions) {
  expect_all(Numbering::Perl,
             {{"1.30", "1.3 1.4 1.300001 v1.300.0", "1.25 1.100 v1.30.0", "@1.30:"},
              {"v1.2.3", "1.002003 1.2.10", "1.002", "@1.2.3:"},
              {"0", "0.01", "", ""}});
}

TEST(Bounds, WhatIsNotUnderstoodBindsNothing) {
  for (const std::string_view range :
       {">=r56550", "<3.*", "1.0 - 2.0", ">=1!2.0", ">=99999999999999999999"}) {
    EXPECT_FALSE(Bounds::parse(range).binds()) << range;
    EXPECT_FALSE(Bounds::parse(range).is_exact) << range;
  }
}

}  // namespace
}  // namespace spacklint::upstream
