#include <gmock/gmock.h>

#include "lint/python/syntax.h"

namespace spacklint::python {
namespace {

TEST(Parser, PutsAStarOutsideAllThatFollowsIt) {
  // The quick parser gives up on the tab, so tree-sitter parses the second text.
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

TEST(Parser, RecoversWithOnlyTheHalfTypedStatementBroken) {
  for (const std::string line : {"f(1,", "f('x", "f(a=1, b)", "f([1)", "x =", "x.", "def",
                                 "def f(a", "if x", "with a:", "return", "x y"}) {
    const SourceFile file("/package.py", "class A:\n  a = 1\n  " + line + "\n  b = 2\n");
    const ParseResult result = parse(file, OnError::Recover);
    ASSERT_NE(result.tree, nullptr) << line;
    ASSERT_FALSE(result.tree->broken().empty()) << line;
    for (const Node* broken : result.tree->broken()) {
      EXPECT_EQ(file.position(broken->span.begin).line, 3) << line;
      EXPECT_EQ(file.position(broken->span.end).line, 3) << line;
    }
    EXPECT_EQ(result.tree->text(result.tree->root()[0].back().back()), "b = 2") << line;
  }
}

TEST(Parser, FindsNothingBrokenInASoundFile) {
  // The quick parser gives up on the tab, so tree-sitter parses this file.
  const SourceFile file("/package.py", "@a\ndef f():\t\n  x = [\n1,\n  ]; y = 1.\n  if x: pass;\n");
  const ParseResult result = parse(file, OnError::Recover);
  ASSERT_NE(result.tree, nullptr);
  EXPECT_TRUE(result.tree->broken().empty());
}

}  // namespace
}  // namespace spacklint::python
