#include "lint/python/parse/scanner.h"

#include "lint/base/strings.h"
#include "lint/python/parse/comment.h"

namespace spacklint::python {
namespace {

Symbol symbol_of_word(std::string_view word) {
  if (word.size() > sizeof(Symbol)) return kName;
  // clang-format off
  switch (const Symbol symbol = symbol_of(word)) {
    case "False"_s: case "None"_s: case "True"_s: case "and"_s: case "as"_s: case "assert"_s:
    case "async"_s: case "await"_s: case "break"_s: case "class"_s: case "continue"_s:
    case "def"_s: case "del"_s: case "elif"_s: case "else"_s: case "except"_s: case "finally"_s:
    case "for"_s: case "from"_s: case "global"_s: case "if"_s: case "import"_s: case "in"_s:
    case "is"_s: case "lambda"_s: case "nonlocal"_s: case "not"_s: case "or"_s: case "pass"_s:
    case "raise"_s: case "return"_s: case "try"_s: case "while"_s: case "with"_s: case "yield"_s:
      return symbol;
    default:
      return kName;
  }
  // clang-format on
}

}  // namespace

Scanner::Scanner(std::string_view file)
    : file_(file), at_(file.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0) {
  scan_line_end();
}

void Scanner::advance() {
  if (symbol_ != kLineEnd) previous_end_ = span_.end;
  skip_blanks();
  const std::size_t begin = at_;
  const char c = peek();
  if (is_digit(c)) {
    symbol_ = scan_number();
  } else if (is_word_char(c)) {
    symbol_ = scan_word();
  } else if (c == '"' || c == '\'') {
    symbol_ = scan_string(false);
  } else if (c == '\n' || at_ == file_.size()) {
    symbol_ = scan_line_end();
  } else {
    symbol_ = scan_operator();
  }
  span_ = Span::of(begin, at_);
}

std::string_view Scanner::next_word() const {
  std::size_t length = 0;
  while (is_word_char(peek(length))) ++length;
  return file_.substr(at_, length);
}

void Scanner::resume_at(std::uint32_t offset, int brackets) {
  at_ = span_.end = offset;
  brackets_ = brackets;
  advance();
}

void Scanner::skip_comment() { at_ = comments_.emplace_back(comment_at(file_, at_)).end; }

void Scanner::skip_blanks() {
  for (;;) {
    const char c = peek();
    if (c == ' ' || c == '\t' || c == '\r' || (c == '\n' && brackets_ > 0)) {
      ++at_;
    } else if (c == '#') {
      skip_comment();
    } else if (c == '\\' && peek(1) == '\n' && symbol_ != kLineEnd) {
      at_ += 2;
    } else {
      return;
    }
  }
}

Symbol Scanner::scan_line_end() {
  for (std::size_t line = at_;;) {
    while (peek() == ' ' || peek() == '\t') ++at_;
    if (peek() == '#') skip_comment();
    if (peek() == '\r') ++at_;
    if (peek() != '\n') {
      next_indent_ = at_ == file_.size() ? kEndOfFile : static_cast<int>(at_ - line);
      if (next_indent_ > 0) require_one_kind_of_indent(file_.substr(line, at_ - line));
      return kLineEnd;
    }
    line = ++at_;
  }
}

void Scanner::require_one_kind_of_indent(std::string_view indent) {
  if (indent_character_ == 0) indent_character_ = indent.front();
  if (indent.find_first_not_of(indent_character_) != std::string_view::npos) throw Unusual();
}

Symbol Scanner::scan_word() {
  const std::string_view word = next_word();
  at_ += word.size();
  if (peek() != '"' && peek() != '\'') return symbol_of_word(word);
  if (is_one_of(word, {"r", "b", "u", "rb", "br"})) return scan_string(false);
  if (is_one_of(word, {"f", "rf", "fr"})) return scan_string(true);
  throw Unusual();
}

Symbol Scanner::scan_number() {
  const auto skip = [this](auto belongs) {
    const std::size_t begin = at_;
    while (belongs(peek())) ++at_;
    if (at_ == begin) throw Unusual();
  };
  Symbol symbol = kInteger;
  if (peek() == '0' && peek(1) == 'o') {
    at_ += 2;
    skip([](char c) { return c >= '0' && c <= '7'; });
  } else {
    skip(is_digit);
    if (peek() == '.') {
      symbol = kFloat;
      ++at_;
      skip(is_digit);
    }
  }
  if (is_word_char(peek()) || peek() == '.') throw Unusual();
  return symbol;
}

Symbol Scanner::scan_string(bool formatted) {
  const char quote = peek();
  const auto at_three_quotes = [&] { return peek(1) == quote && peek(2) == quote; };
  const bool triple = at_three_quotes();
  at_ += triple ? 3 : 1;
  if (formatted) return kFormatString;
  for (;; ++at_) {
    // Quotes, line ends and the end of the file are all below this.
    while (peek() > '\'' && peek() != '\\') ++at_;
    const char c = peek();
    if (c == quote && (!triple || at_three_quotes())) break;
    if (c == '\0' || (c == '\n' && !triple)) throw Unusual();
    if (c == '\\') at_ += peek(1) == '\r' ? 2 : 1;
  }
  at_ += triple ? 3 : 1;
  return kString;
}

Symbol Scanner::scan_operator() {
  const char c = peek();
  std::size_t length = 1;
  if (c == '(' || c == '[' || c == '{') {
    ++brackets_;
  } else if (c == ')' || c == ']' || c == '}') {
    --brackets_;
  } else if (c == '.') {
    if (peek(1) == '.' && peek(2) == '.') length = 3;
  } else if (c != ',') {
    // Such a byte could pass for one of the symbols that have no spelling.
    if (c < ' ') throw Unusual();
    if ((peek(1) == c && contains("*/<>", {&c, 1})) || (c == '-' && peek(1) == '>')) ++length;
    if (peek(length) == '=') ++length;
  }
  at_ += length;
  return symbol_of(file_.substr(at_ - length, length));
}

}  // namespace spacklint::python
