#include <gmock/gmock.h>

#include "lint/python/syntax.h"

namespace spacklint::python {
namespace {

TEST(Parser, PutsAStarOutsideAllThatFollowsIt) {
  // The tab sends the second to tree-sitter.
  for (const char* code : {"[*a.b(c)]\n", "[*a.b(c)]\t\n"}) {
    const SourceFile file("/package.py", code);
    const ParseResult result = parse(file);
    const Node& star = result.tree->root()[0][0][0];
    ASSERT_EQ(star.kind, Kind::Star) << code;
    EXPECT_EQ(star[0].kind, Kind::Call);
    EXPECT_EQ(result.tree->text(star[0][0]), "a.b");
  }
}

TEST(Parser, KeepsTheBackslashesThatEndARawFormatString) {
  const SourceFile file("/package.py", R"(rf"{a}\\")");
  const ParseResult result = parse(file);
  EXPECT_EQ(result.tree->text(result.tree->root()[0][0].back()), R"(\\)");
}

TEST(Parser, NamesTheCauseAndTheLineOfAFault) {
  struct Case {
    const char* code;
    int line;
    const char* cause;
  };
  for (const Case& each :
       {Case{"a = 1\nf(1,\n", 2, "("}, Case{"a = 1\nb = 'x\n", 2, "string"},
        Case{"if a:\n    b\n  c\n", 3, "indent"}, Case{"a\rb\r", 1, "carriage return"}}) {
    const SourceFile file("/package.py", each.code);
    const ParseResult result = parse(file);
    ASSERT_EQ(result.tree, nullptr) << each.code;
    EXPECT_EQ(file.position(result.failure.span.begin).line, each.line) << each.code;
    EXPECT_THAT(result.failure.message, testing::HasSubstr(each.cause));
  }
}

}  // namespace
}  // namespace spacklint::python
