#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "lint/source/source_file.h"

namespace spacklint::python {

/// Thrown where the text is not the everyday Python that the quick parser knows. It may be valid.
struct Unusual {};

/// The kind of a token. For a keyword or an operator it is the spelling, packed into a number.
using Symbol = std::uint64_t;
enum : Symbol { kName, kInteger, kFloat, kString, kFormatString, kLineEnd };

/// `spelling` has at most eight bytes.
constexpr Symbol symbol_of(std::string_view spelling) {
  Symbol packed = 0;
  for (const char c : spelling) packed = packed << 8 | static_cast<unsigned char>(c);
  return packed;
}

consteval Symbol operator""_s(const char* spelling, std::size_t size) {
  return symbol_of({spelling, size});
}

/// Cuts a file into tokens, one at a time. Throws Unusual.
class Scanner {
 public:
  /// The indentation after the last line.
  static constexpr int kEndOfFile = -1;

  /// Starts at a `kLineEnd` before the first statement.
  explicit Scanner(const SourceFile& file);

  Symbol symbol() const { return symbol_; }
  /// For a `kFormatString`, only its prefix and opening quotes.
  Span span() const { return span_; }
  /// Where the token before ended, not counting a `kLineEnd`.
  std::uint32_t previous_end() const { return previous_end_; }
  void advance();
  /// Whether a comma, a closing bracket or a lone `=` stands right after the token.
  bool is_before_delimiter() const {
    return *at_ == ',' || *at_ == ')' || *at_ == ']' || (*at_ == '=' && at_[1] != '=');
  }

  /// At a `kLineEnd`: the indentation of the next statement, and the word that it starts with.
  int next_indent() const { return next_indent_; }
  std::string_view next_word() const;

  /// How many are open.
  int brackets() const { return brackets_; }
  /// For f-strings, whose characters are no tokens: goes on as if a token ended at `offset`.
  void resume_at(std::uint32_t offset, int brackets);

  std::vector<Span> take_comments() { return std::move(comments_); }

 private:
  std::uint32_t offset() const { return static_cast<std::uint32_t>(at_ - file_.data()); }

  void skip_comment();
  /// Passes what stands between two tokens, and reads the second.
  Symbol scan();
  Symbol scan_line_end();
  /// Only then are indents as deep as they are long.
  void require_one_kind_of_indent(std::string_view indent);
  Symbol scan_word();
  Symbol scan_number();
  Symbol scan_string(bool formatted);
  Symbol scan_operator();

  /// A NUL follows it, so a look ahead that stops at one needs no bounds.
  std::string_view file_;
  const char* at_;
  int brackets_ = 0;
  char indent_character_ = 0;
  Symbol symbol_ = kLineEnd;
  Span span_;
  std::uint32_t previous_end_ = 0;
  int next_indent_ = 0;
  std::vector<Span> comments_;
};

}  // namespace spacklint::python
