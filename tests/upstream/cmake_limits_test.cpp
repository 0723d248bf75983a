#include <fmt/format.h>
#include <gmock/gmock.h>

#include "tests/upstream/large_inputs.h"
#include "upstream/cmake/vocabulary.h"

namespace spacklint::upstream::cmake {
namespace {

Configured configure_script(const std::string& script) {
  const SourceTree tree =
      tree_with("CMakeLists.txt", "project(p NONE)\n" + script + "\nenable_language(C)\n");
  const Files files(tree, false);
  Project project(files, "");
  return configure(project, {});
}

/// Whether configuring `script` hits a limit. A request for C is appended, which must be seen
/// exactly if no limit is hit.
bool runs_out(const std::string& script) {
  const Configured configured = configure_script(script);
  EXPECT_NE(configured.ran_out, !configured.needs.empty() && configured.needs.back().name == "c");
  return configured.ran_out;
}

/// Returns a script that runs `body` 65,536 times. That stays below the limit on commands if `body`
/// is a single command.
std::string run_often(const std::string& body) {
  std::string script = "macro(m0)\n" + body + "\nendmacro()\n";
  for (int i = 1; i <= 4; ++i)
    script +=
        fmt::format("macro(m{})\n{}endmacro()\n", i, times(16, fmt::format("m{}()\n", i - 1)));
  return script + "m4()";
}

/// Returns a script that sets LONG to a word of 1 MiB, unless a limit cuts the word short.
std::string with_long_value() { return "set(LONG a)\n" + times(20, "set(LONG ${LONG}${LONG})\n"); }

TEST(CMakeLimits, AValueThatDoublesIsCutShort) {
  for (const std::string value : {"${A} ${A}", "${A}${A}", "\"${A};${A};\""})
    EXPECT_FALSE(runs_out("set(A a)\n" + times(60, "set(A " + value + ")\n"))) << value;
}

TEST(CMakeLimits, AValueThatIsCutShortDecidesNothing) {
  const Configured configured =
      configure_script(with_long_value() + "if(NOT LONG STREQUAL \"${LONG}a\")\nreturn()\nendif()");
  ASSERT_EQ(configured.needs.size(), 1U);
  EXPECT_FALSE(configured.needs[0].is_certain);
}

TEST(CMakeLimits, EachUseOfALongValueCounts) {
  EXPECT_TRUE(runs_out(with_long_value() + run_often("if(LONG STREQUAL LONG)\nunset(A)\nendif()")));
  EXPECT_TRUE(
      runs_out(with_long_value() + "function(f ${LONG})\nendfunction()\n" + run_often("f()")));
}

TEST(CMakeLimits, ALoopWithoutAKnownEndComesToRest) {
  EXPECT_FALSE(runs_out("while(1)\nmath(EXPR i \"${i}0 / 10 + 1\")\nendwhile()"));
  EXPECT_FALSE(runs_out(
      "foreach(a $ENV{A})\nforeach(b $ENV{B})\nlist(APPEND L ${a} x)\nendforeach()\nendforeach()"));
  EXPECT_FALSE(runs_out("function(f)\nif($ENV{A})\nf()\nf()\nendif()\nendfunction()\nf()"));
}

TEST(CMakeLimits, ARegularExpressionThatBacktracksDecidesNothing) {
  const Configured configured =
      configure_script("if(" + times(60, "a") + "cb MATCHES \"^(a+)+b\")\nreturn()\nendif()");
  ASSERT_EQ(configured.needs.size(), 1U);
  EXPECT_FALSE(configured.needs[0].is_certain);
}

TEST(CMakeLimits, EachBranchCounts) {
  EXPECT_TRUE(runs_out(run_often("if(1)\nunset(A)\n" + times(100'000, "else()\n") + "endif()")));
}

TEST(CMakeLimits, ACallTakesLinearTimeInItsArguments) {
  const std::string words = times(100'000, " a");
  EXPECT_FALSE(runs_out("function(f" + words + ")\nendfunction()\nf(" + words + ")"));
}

TEST(CMakeLimits, DeepNestingRunsOut) {
  EXPECT_TRUE(
      runs_out("if(" + times(10'000, "(") + "1" + times(10'000, ")") + ")\nunset(A)\nendif()"));
  EXPECT_TRUE(runs_out("if(" + times(10'000, "NOT ") + "1)\nunset(A)\nendif()"));
  EXPECT_TRUE(runs_out(times(10'000, "if(1)\n") + "unset(A)\n" + times(10'000, "endif()\n")));
  EXPECT_TRUE(runs_out("include(CMakeLists.txt)"));
  EXPECT_TRUE(runs_out("add_subdirectory(.)"));
  EXPECT_TRUE(runs_out("cmake_language(" + times(1'000, "CALL cmake_language ") + ")"));
  EXPECT_TRUE(runs_out(
      "set(C [[cmake_language(EVAL CODE \"${C}\")]])\ncmake_language(EVAL CODE \"${C}\")"));
}

TEST(CMakeLimits, WhatIsLongButFlatIsFollowed) {
  EXPECT_FALSE(runs_out("if(0" + times(1'000, " OR 0") + ")\nreturn()\nendif()"));
  EXPECT_FALSE(runs_out("set(A A)\nset(B " + times(10'000, "${") + "A" + times(10'000, "}") + ")"));
  EXPECT_FALSE(runs_out("foreach(i RANGE 2000000000)\nset(A ${A} ${i})\nendforeach()"));
}

TEST(CMakeLimits, AProjectOfTooManyWordsRunsOutAndMayReadAnything) {
  const std::string script = "if(0)\nf" + std::string(limits::kCMakeWords, '(');
  EXPECT_TRUE(runs_out(script));
  const SourceTree tree = tree_with("CMakeLists.txt", "message" + script.substr(7));
  const Files files(tree, false);
  Project project(files, "");
  EXPECT_TRUE(Vocabulary(project).has_foreign_code());
}

TEST(CMakeLimits, AFileIsParsedOnceForAllLinksToIt) {
  SourceTree tree = tree_with("CMakeLists.txt", times(100'000, "set(A)\n"));
  add_links(tree, ".cmake");
  const Files files(tree, false);
  Project project(files, "");
  EXPECT_FALSE(Vocabulary(project).has_foreign_code());
}

TEST(CMakeLimits, ANameIsMatchedWithoutTryingEachWayToCutItUp) {
  std::string script = "set(${a}A${b}A${c}A${d}END";
  for (std::size_t size = 1; size <= 250; ++size) script += " " + std::string(size, 'A');
  const SourceTree tree = tree_with("CMakeLists.txt", script + ")");
  const Files files(tree, false);
  Project project(files, "");
  const Vocabulary vocabulary(project);
  EXPECT_TRUE(vocabulary.may_read("AAAAAAAEND"));
  EXPECT_FALSE(vocabulary.may_read("AAAAAAEND"));
  EXPECT_FALSE(vocabulary.may_read(std::string(250, 'A') + "Z"));
}

}  // namespace
}  // namespace spacklint::upstream::cmake
