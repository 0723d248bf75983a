#include <gmock/gmock.h>

#include "lint/spec/spec_parser.h"

namespace spacklint {
namespace {

Spec spec_of(std::string_view text, SpecSyntax syntax = SpecSyntax::Current) {
  return parse_spec(text, syntax).spec.value();
}

Spec only_dependency_of(std::string_view text) {
  const Spec spec = spec_of(text);
  EXPECT_EQ(spec.dependencies.size(), 1U) << text;
  return spec.dependencies.empty() ? Spec() : spec.dependencies[0];
}

TEST(Spec, RejectsWhatSpackRejects) {
  for (const auto* text :
       {"@1@2", "+a+a", "@3:1", "@=1:2", ":@1.4", "a b", "[virtuals=x] ^y", "x="})
    EXPECT_FALSE(parse_spec(text).spec) << text;
}

TEST(Spec, ReadsEveryFormOfVariant) {
  const Spec spec = spec_of("x-a -b ++c d=1,2 e:=3 f=* g=True cflags=-O2");
  EXPECT_EQ(spec.name, "x-a");
  EXPECT_EQ(spec.variant("b")->form, VariantConstraint::Form::Disabled);
  EXPECT_TRUE(spec.variant("c")->propagates);
  EXPECT_EQ(spec.variant("d")->values, (std::vector<std::string>{"1", "2"}));
  EXPECT_EQ(spec.variant("e")->form, VariantConstraint::Form::Exactly);
  EXPECT_EQ(spec.variant("f")->form, VariantConstraint::Form::Present);
  EXPECT_TRUE(spec.satisfies(spec_of("+g")));
  EXPECT_EQ(spec.variant("cflags"), nullptr);
}

TEST(Spec, AnUnquotedValueSwallowsSigils) {
  EXPECT_EQ(spec_of("a=b%gcc").variant("a")->values.at(0), "b%gcc");
}

TEST(Spec, WhatFollowsACompilerChangedOwnerWithSpack1) {
  EXPECT_NE(only_dependency_of("%gcc+a").variant("a"), nullptr);
  EXPECT_NE(spec_of("%gcc+a", SpecSyntax::Legacy).variant("a"), nullptr);
  EXPECT_EQ(only_dependency_of("%clang").name, "llvm");
}

TEST(Spec, ReadsBothSpellingsOfAProvider) {
  for (const auto* text : {"^[virtuals=mpi] mpich", "^mpi=mpich"}) {
    EXPECT_EQ(only_dependency_of(text).name, "mpich");
    EXPECT_THAT(only_dependency_of(text).virtuals, testing::ElementsAre("mpi"));
  }
}

TEST(Spec, SatisfiesAndIntersects) {
  struct Case {
    const char* a;
    const char* b;
    bool satisfies;
    bool intersects;
  };
  for (const Case& each :
       {Case{"@1.2.9 +a", "@1.2", true, true}, Case{"@1.20", "@1.2", false, false},
        Case{"@1:3", "@2", false, true}, Case{"+a", "~a", false, false},
        Case{"a=b", "a=c", false, true}, Case{"a=b,c", "a=c", true, true},
        Case{"target=haswell", "target=x86_64:", true, true},
        Case{"target=aarch64:", "target=x86_64:", false, false}, Case{"^z@1", "^z@2", false, false},
        Case{"x", "y", false, false}}) {
    EXPECT_EQ(spec_of(each.a).satisfies(spec_of(each.b)), each.satisfies)
        << each.a << " " << each.b;
    EXPECT_EQ(spec_of(each.a).intersects(spec_of(each.b)), each.intersects)
        << each.a << " " << each.b;
  }
}

}  // namespace
}  // namespace spacklint
