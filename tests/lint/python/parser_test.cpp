#include <gmock/gmock.h>

#include <random>

#include "lint/python/syntax.h"

namespace spacklint::python {
namespace {

std::string outline(const Node& node) {
  std::string text = std::to_string(static_cast<int>(node.kind));
  // A block's end depends on the white space after it.
  if (node.size() == 0)
    text += "@" + std::to_string(node.span.begin) + "-" + std::to_string(node.span.end);
  for (const Node& child : node.children()) text += "(" + outline(child) + ")";
  return text;
}

std::string outline_of(const std::string& code, Shortcut shortcut) {
  const SourceFile file("/package.py", code);
  const ParseResult result = parse(file, shortcut);
  return result.tree != nullptr ? outline(result.tree->root()) : "no tree";
}

TEST(Parser, ReadsPlainStatementsAsTreeSitterDoes) {
  const std::vector<std::string> pieces = {
      "f(",  "f(",    ")", ")",  "[",    "]", "(",    ", ", "x",    "x.y",
      "'s'", "\"t\"", "1", "k=", "None", " ", "True", "\n", "# c\n"};
  std::mt19937 random(1);
  int valid = 0;
  for (int round = 0; round < 5000; ++round) {
    std::string code = round % 2 == 0 ? "g(" : "a = [";
    for (unsigned count = random() % 6; count > 0; --count)
      code += pieces[random() % pieces.size()];
    code += round % 2 == 0 ? ")\n" : "]\n";
    const std::string expected = outline_of(code, Shortcut::Off);
    valid += expected != "no tree" ? 1 : 0;
    ASSERT_EQ(outline_of(code, Shortcut::On), expected) << code;
  }
  EXPECT_GT(valid, 500);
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
