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

/// Packs the spelling of a keyword or operator, of at most eight bytes, into a Symbol.
constexpr Symbol symbol_of(std::string_view spelling) {
  Symbol packed = 0;
  for (const char c : spelling) packed = packed << 8 | static_cast<unsigned char>(c);
  return packed;
}

consteval Symbol operator""_s(const char* spelling, std::size_t size) {
  return symbol_of({spelling, size});
}

/// Cuts a file into tokens, one at a time. Throws Unusual at anything that the quick parser does
/// not handle.
class Scanner {
 public:
  /// The value of `next_indent` when no statement is left in the file.
  static constexpr int kEndOfFile = -1;

  /// Starts at a `kLineEnd` before the first statement.
  explicit Scanner(const SourceFile& file);

  Symbol symbol() const { return symbol_; }
  /// The span of the current token. For a `kFormatString`, it covers only the prefix and opening
  /// quotes.
  Span span() const { return span_; }
  /// The offset at which the previous token ended, not counting a `kLineEnd`.
  std::uint32_t previous_end() const { return previous_end_; }
  void advance();
  /// Whether a comma, a closing bracket or a lone `=` stands right after the token.
  bool is_before_delimiter() const {
    return *at_ == ',' || *at_ == ')' || *at_ == ']' || (*at_ == '=' && at_[1] != '=');
  }

  /// At a `kLineEnd`, the indentation of the next statement.
  int next_indent() const { return next_indent_; }
  /// At a `kLineEnd`, the word that the next statement starts with.
  std::string_view next_word() const;

  /// The number of brackets that are open.
  int brackets() const { return brackets_; }
  /// Resumes scanning at `offset`, with `brackets` brackets open. The parser needs this for
  /// f-strings, whose literal text it reads itself.
  void resume_at(std::uint32_t offset, int brackets);

  std::vector<Span> take_comments() { return std::move(comments_); }

 private:
  std::uint32_t offset() const { return static_cast<std::uint32_t>(at_ - file_.data()); }

  void skip_comment();
  /// Skips white space and comments, and reads the next token.
  Symbol scan();
  Symbol scan_line_end();
  /// Throws Unusual if the file's indentation mixes tabs and spaces, since the length of an indent
  /// then does not tell its depth.
  void require_one_kind_of_indent(std::string_view indent);
  Symbol scan_word();
  Symbol scan_number();
  Symbol scan_string(bool formatted);
  Symbol scan_operator();

  /// The file's text. A NUL byte follows it, so a look-ahead that stops at NUL needs no bounds
  /// check.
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
