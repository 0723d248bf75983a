#include "lint/python/parse/quick_parser.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <map>
#include <random>

#include "lint/base/strings.h"
#include "lint/python/parse/tree_sitter_parser.h"

namespace spacklint::python {
namespace {

std::string outline(const Node& node) {
  std::string text =
      fmt::format("{}@{}-{}", static_cast<int>(node.kind), node.span.begin, node.span.end);
  for (const Node& child : node.children()) text += "(" + outline(child) + ")";
  return text;
}

std::string outline(const SyntaxTree& tree) {
  std::string text;
  for (const Node& statement : tree.root().children()) text += outline(statement) + "\n";
  for (const Span comment : tree.comments())
    text += fmt::format("#{}-{}", comment.begin, comment.end);
  return text;
}

std::string outline_by_tree_sitter(const SourceFile& file) {
  try {
    return outline(*parse_with_tree_sitter(file));
  } catch (const ParseFailure& failure) {
    return failure.message;
  }
}

/// Writes random Python. In a form, `$` and a letter stand for another form, `$B` for an indented
/// block, and `$L` for a new line.
class Writer {
 public:
  explicit Writer(unsigned seed) : random_(seed) {}

  std::string write(char kind, int depth = 0, const std::string& indent = "") {
    const std::vector<std::string_view>& forms = kForms.at(kind);
    // The first two forms of each kind are simple, so choosing among them ends the recursion.
    const std::string_view form = forms[pick(depth > 4 || pick(3) == 0 ? 2 : forms.size())];
    std::string text;
    for (std::size_t i = 0; i < form.size(); ++i) {
      if (form[i] != '$') {
        text += form[i];
      } else if (form[++i] == 'B') {
        text += ":\n" + indent + "  " + write('S', depth + 1, indent + "  ");
      } else {
        text += form[i] == 'L' ? "\n" + indent : write(form[i], depth + 1, indent);
      }
    }
    return text;
  }

  /// Makes a random typo in `text`.
  void spoil(std::string& text) {
    constexpr std::string_view kTyped = " \n\t,:=*()[]{}'\"\\#.f0";
    text.replace(pick(text.size()), pick(2), pick(2), kTyped[pick(kTyped.size())]);
  }

 private:
  std::size_t pick(std::size_t count) { return random_() % count; }

  // clang-format off
  inline static const std::map<char, std::vector<std::string_view>> kForms = {
      {'S', {"$P", "$T = $E", "$S$L$S", "$S  # c$L$L# d$L$S", "$T = $T = $E, $E", "$T += $E",
             "x: T[a, ...] = $E", "x: $P", "if $E$B", "if $E$B$Lelif $E$B$Lelse$B",
             "for $T in $E$B", "for a, b in $E, $E$B$Lelse$B", "while $E$B", "with $P as a, $P$B",
             "try$B$Lexcept $P as e$B$Lexcept$B$Lelse$B", "try$B$Lfinally$B", "def f($F) -> T$B",
             "@$P$Ldef f(a: T, b: T = $E)$B", "class C($A)$B", "class C$B", "return", "return $E, $E",
             "raise $E from $E", "assert $E, $E", "del $T", "global a, b", "yield $E",
             "yield from $E", "pass", "break", "import a.b as c, d", "from ..a import *",
             "from . import (a as b, c,)", "print($A)", "match = $E", "x = \\\n $E"}},
      {'T', {"a", "a.b", "$P[$E]", "a, *b", "($T, $T)", "[$T]"}},
      {'E', {"$P", "$P", "$E if $O else $E", "lambda $F: $E", "$O", "$O"}},
      {'O', {"$P", "not $P", "$O or $O", "$O and $O", "$P == $O", "$P not in $P", "$P is not $P < $P",
             "$O + $P", "$P - $P * $P", "$P % $P // $P", "$P | $P & $P", "-$P", "not $O"}},
      {'P', {"x", "'s'", "1", "0o17", "2.5", "None", "True", "...", "$P.y", "$P($A)", "$P($A)", "$P[$E]",
             "$P[$E:]", "$P[::$E]", "$P[$E, $E]", "($E)", "()", "($E,)", "[$E, *$P]",
             "[ # c\n$E,\n]", "{$E: $E, **$P}", "{}", "{$E, $E}", "[$E for $T in $O if $O]",
             "{$E: $E for a in $O}", "{$E for a in $O}", "$P($E for a in $O)", "$Q", "$Q $Q"}},
      {'Q', {"\"t\"", "r'\\d\\''", "b'\\n'", "'''a\n'b'''", "f\"a{x}\"", "f\"{{{$P}}}\\n\"",
             "f'{x!r:>5}{x.y}'", "rf\"\\1{x}\\.\"", "f\"\"\"a\n{$O}\"b\"\"\"", "f\"\""}},
      {'A', {"", "$E", "$E, k=$E", "*$P, **$P", "$E,\n  $E,"}},
      {'F', {"", "a", "a, b=$E", "*a, **b", "a, *, b"}}};
  // clang-format on

  std::mt19937 random_;
};

TEST(QuickParser, GivesTreeSittersTreeOrNone) {
  constexpr int kRounds = 3000;
  Writer writer(1);
  int read = 0;
  for (int round = 0; round < kRounds; ++round) {
    std::string code = writer.write('S') + (round % 5 == 0 ? "" : "\n");
    if (round % 3 == 0) code = replace_all(code, "  ", "\t");
    if (round % 2 == 0) writer.spoil(code);
    const SourceFile file("/package.py", round % 7 == 0 ? replace_all(code, "\n", "\r\n") : code);
    const auto tree = QuickParser::parse(file);
    if (tree == nullptr) continue;
    ++read;
    EXPECT_EQ(outline(*tree), outline_by_tree_sitter(file)) << code;
  }
  EXPECT_GT(read, kRounds / 2);
}

TEST(QuickParser, LeavesWhatIsRareToTreeSitter) {
  for (const char* code : {"if a:\n\tif b:\n\t c\n", "print 'a'\n", "a; b\n", "if (a := b): c\n",
                           "match a:\n  case 1: pass\n", "größe = 1\n", ""}) {
    const SourceFile file("/package.py", code);
    EXPECT_EQ(QuickParser::parse(file), nullptr) << code;
    EXPECT_NE(parse(file).tree, nullptr) << code;
  }
}

}  // namespace
}  // namespace spacklint::python
