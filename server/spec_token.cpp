#include "lint/base/strings.h"
#include "server/token.h"

namespace spacklint::server {
namespace {

class SpecScanner {
 public:
  SpecScanner(std::string_view text, Span spec, std::uint32_t cursor, const Token& start)
      : text_(text.substr(0, spec.end)),
        at_(spec.begin),
        cursor_(cursor),
        package_(start.kind == Token::Kind::Package ? "" : start.owner) {
    while (peek() == ' ') ++at_;
    if (start.kind == Token::Kind::Package && !contains("@+~^%", text_.substr(at_, 1)))
      read_package(start.owner, start.among);
    else if (start.kind == Token::Kind::Package && cursor_ <= at_)
      note({Token::Kind::Package, {cursor_, cursor_}, start.owner, "", start.among});
    if (start.kind == Token::Kind::Package && package_.empty()) package_ = start.owner;
  }

  Token scan() && {
    while (found_.kind == Token::Kind::None && at_ <= cursor_) step();
    return std::move(found_);
  }

 private:
  char peek() const { return at_ < text_.size() ? text_[at_] : '\0'; }

  Span read(std::string_view further) {
    const std::uint32_t begin = at_;
    while (is_word_char(peek()) || (peek() != 0 && contains(further, text_.substr(at_, 1)))) ++at_;
    return {begin, at_};
  }

  std::string text_of(Span span) const {
    return std::string(text_.substr(span.begin, span.size()));
  }

  void note(Token token) {
    if (found_.kind == Token::Kind::None && token.span.contains({cursor_, cursor_}))
      found_ = std::move(token);
  }

  void read_list(Token::Kind kind, std::string_view further, const std::string& variant) {
    do {
      ++at_;
      note({kind, read(further), package_, variant});
    } while (peek() == ',');
  }

  void read_package(const std::string& provided, Token::Among among) {
    const Span name = read("-.");
    note({Token::Kind::Package, name, provided, "", among});
    if (peek() != '=' && peek() != ',') {
      package_ = text_of(name);
      return;
    }
    ++at_;
    read_package(text_of(name), among);
  }

  void step() {
    const char c = peek();
    if (c == '^' || c == '%') {
      while (peek() == c) ++at_;
      if (peek() == '[') at_ = std::min(text_.find(']', at_), text_.size() - 1) + 1;
      read_package("", c == '%' ? Token::Among::Compilers : Token::Among::All);
    } else if (c == '@') {
      read_list(Token::Kind::Version, ".:=-", "");
    } else if (c == '+' || c == '~') {
      while (peek() == c) ++at_;
      note({Token::Kind::Switch, read("-."), package_});
    } else if (is_word_char(c) || at_ == cursor_) {
      const Span name = read("-.");
      note({Token::Kind::Setting, name, package_});
      if (text_.substr(at_).starts_with(":=") || text_.substr(at_).starts_with("==")) ++at_;
      if (peek() == '=') read_list(Token::Kind::Value, "-.+/:*", text_of(name));
    } else {
      ++at_;
    }
  }

  std::string_view text_;
  std::uint32_t at_;
  std::uint32_t cursor_;
  std::string package_;
  Token found_;
};

}  // namespace

Token token_in_spec(std::string_view text, Span spec, std::uint32_t cursor, const Token& start) {
  if (!spec.contains({cursor, cursor})) return {};
  return SpecScanner(text, spec, cursor, start).scan();
}

Span word_at(std::string_view text, std::uint32_t cursor, std::string_view further) {
  const auto belongs = [&](std::size_t at) {
    return is_word_char(text[at]) || contains(further, text.substr(at, 1));
  };
  Span word{cursor, cursor};
  while (word.begin > 0 && belongs(word.begin - 1)) --word.begin;
  while (word.end < text.size() && belongs(word.end)) ++word.end;
  return word;
}

Token token_in_comment(std::string_view text, std::uint32_t comment, std::uint32_t cursor) {
  const std::string_view before = text.substr(comment, cursor - comment);
  const std::size_t marker = before.find("spacklint:");
  if (marker == std::string_view::npos || !contains(before.substr(marker), "[") ||
      contains(before.substr(marker), "]"))
    return {};
  return {Token::Kind::Rule, word_at(text, cursor, "-")};
}

}  // namespace spacklint::server
