#include "lint/python/parse/scanner.h"

#include <bit>
#include <cstring>

#include "lint/base/strings.h"
#include "lint/python/parse/comment.h"

namespace spacklint::python {
namespace {

constexpr auto is_in_word = WordCharactersAnd("");

const char* end_of_word(const char* at) {
  while (is_in_word(*at)) ++at;
  return at;
}

/// Skips, eight bytes at a time, the characters of a string that cannot end it or begin an escape.
const char* skip_plain_characters(const char* at, const char* end, char quote) {
  constexpr std::uint64_t kOnes = 0x0101010101010101U;
  // Sets the top bit of the first byte that is below `bound`, and perhaps of later ones.
  const auto below = [](std::uint64_t word, char bound) { return (word - kOnes * bound) & ~word; };
  for (std::uint64_t word = 0; std::endian::native == std::endian::little && end - at >= 8;
       at += 8) {
    std::memcpy(&word, at, sizeof(word));
    const std::uint64_t stops =
        (below(word, '\n' + 1) | below(word ^ kOnes * quote, 1) | below(word ^ kOnes * '\\', 1)) &
        kOnes << 7U;
    if (stops != 0) return at + std::countr_zero(stops) / 8;
  }
  return at;
}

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

Scanner::Scanner(const SourceFile& file)
    : file_(file.text()),
      at_(file_.data() + (file_.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0)) {
  comments_.reserve(4);
  scan_line_end();
}

void Scanner::advance() {
  if (symbol_ != kLineEnd) previous_end_ = span_.end;
  symbol_ = scan();
  span_.end = offset();
}

Symbol Scanner::scan() {
  for (;; ++at_) {
    span_.begin = offset();
    switch (const char c = *at_) {
      case ' ':
      case '\t':
      case '\r':
        continue;
      case '#':
        skip_comment();
        --at_;
        continue;
      case '\\':
        if (at_[1] != '\n' || symbol_ == kLineEnd) throw Unusual();
        ++at_;
        continue;
      case '\n':
        if (brackets_ <= 0) return scan_line_end();
        while (at_[1] == ' ') ++at_;
        continue;
      case '\0':
        if (at_ != file_.end()) throw Unusual();
        return scan_line_end();
      case '"':
      case '\'':
        return scan_string(false);
      case '(':
      case '[':
      case '{':
        ++brackets_;
        return *at_++;
      case ')':
      case ']':
      case '}':
        --brackets_;
        return *at_++;
      case ',':
        return *at_++;
      default:
        if (!is_in_word(c)) return scan_operator();
        return is_digit(c) ? scan_number() : scan_word();
    }
  }
}

std::string_view Scanner::next_word() const { return {at_, end_of_word(at_)}; }

void Scanner::resume_at(std::uint32_t offset, int brackets) {
  at_ = file_.substr(offset).data();
  span_.end = offset;
  brackets_ = brackets;
  advance();
}

void Scanner::skip_comment() {
  at_ = file_.data() + comments_.emplace_back(comment_at(file_, offset())).end;
}

Symbol Scanner::scan_line_end() {
  for (const char* line = at_;; line = ++at_) {
    const char* next = line;
    while (*next == ' ') ++next;
    const bool has_only_spaces = *next != '\t';
    while (*next == ' ' || *next == '\t') ++next;
    at_ = next;
    if (*at_ == '#') skip_comment();
    if (*at_ == '\r') ++at_;
    if (*at_ == '\n') continue;
    next_indent_ = at_ == file_.end() ? kEndOfFile : static_cast<int>(at_ - line);
    if (next_indent_ > 0 && !(has_only_spaces && indent_character_ == ' '))
      require_one_kind_of_indent({line, at_});
    return kLineEnd;
  }
}

void Scanner::require_one_kind_of_indent(std::string_view indent) {
  if (indent_character_ == 0) indent_character_ = indent.front();
  if (indent.find_first_not_of(indent_character_) != std::string_view::npos) throw Unusual();
}

Symbol Scanner::scan_word() {
  const std::string_view word = next_word();
  at_ = word.end();
  if (*at_ != '"' && *at_ != '\'') return symbol_of_word(word);
  if (is_one_of(word, {"r", "b", "u", "rb", "br"})) return scan_string(false);
  if (is_one_of(word, {"f", "rf", "fr"})) return scan_string(true);
  throw Unusual();
}

Symbol Scanner::scan_number() {
  const auto skip = [this](auto belongs) {
    if (!belongs(*at_)) throw Unusual();
    while (belongs(*at_)) ++at_;
  };
  Symbol symbol = kInteger;
  if (at_[0] == '0' && at_[1] == 'o') {
    at_ += 2;
    skip([](char c) { return c >= '0' && c <= '7'; });
  } else {
    skip(is_digit);
    if (*at_ == '.') {
      symbol = kFloat;
      ++at_;
      skip(is_digit);
    }
  }
  if (is_word_char(*at_) || *at_ == '.') throw Unusual();
  return symbol;
}

Symbol Scanner::scan_string(bool formatted) {
  const char* next = at_;
  const char quote = *next;
  const auto at_three_quotes = [&] { return next[1] == quote && next[2] == quote; };
  const bool triple = at_three_quotes();
  next += triple ? 3 : 1;
  at_ = next;
  if (formatted) return kFormatString;
  for (;; ++next) {
    next = skip_plain_characters(next, file_.end(), quote);
    if (*next == quote && (!triple || at_three_quotes())) break;
    if (*next == '\\') {
      next += next[1] == '\r' ? 2 : 1;
    } else if (*next == '\n' && !triple) {
      throw Unusual();
    }
    if (*next == '\0') throw Unusual();
  }
  at_ = next + (triple ? 3 : 1);
  return kString;
}

Symbol Scanner::scan_operator() {
  const char c = *at_;
  std::size_t length = 1;
  if (c == '.') {
    if (at_[1] == '.' && at_[2] == '.') length = 3;
  } else {
    // A control character is refused, because its code could equal a token kind such as `kName`.
    if (c < ' ') throw Unusual();
    if ((at_[1] == c && contains("*/<>", {&c, 1})) || (c == '-' && at_[1] == '>')) ++length;
    if (at_[length] == '=') ++length;
  }
  at_ += length;
  return length == 1 ? symbol_of({&c, 1}) : symbol_of({at_ - length, length});
}

}  // namespace spacklint::python
