#include "lint/python/plain_statement.h"

#include "lint/base/strings.h"

namespace spacklint::python {
namespace {

/// With the words that are keywords only sometimes, or in Python 2.
bool may_be_keyword(std::string_view word) {
  return word.size() <= 8 &&
         is_one_of(word, {"if",       "for",   "with",   "def",      "class",   "return", "else",
                          "elif",     "from",  "import", "in",       "not",     "and",    "or",
                          "is",       "as",    "try",    "except",   "finally", "raise",  "pass",
                          "lambda",   "while", "break",  "continue", "del",     "assert", "global",
                          "nonlocal", "yield", "async",  "await",    "print",   "exec"});
}

class PlainReader {
 public:
  PlainReader(std::string_view text, std::size_t at, TreeBuilder& builder)
      : text_(text), at_(at), builder_(builder) {}

  bool statement() {
    const std::size_t begin = at_;
    const std::size_t mark = builder_.mark();
    const bool assigns = name_before_equals();
    if (!value()) return false;
    builder_.add_parent(assigns ? Kind::Assign : Kind::Expression, Span::of(begin, end_), mark);
    return at_ == text_.size() || peek() == '\n' || peek() == '\r' || peek() == '#';
  }

 private:
  static constexpr int kDeepest = 8;

  char peek(std::size_t ahead = 0) const {
    return at_ + ahead < text_.size() ? text_[at_ + ahead] : '\0';
  }

  /// Ends a token at `end`, and skips the space after it.
  void advance_to(std::size_t end) {
    for (at_ = end_ = end; peek() == ' ' || (depth_ > 0 && is_space(peek()));) ++at_;
  }

  std::string_view word() const {
    std::size_t end = at_;
    while (end < text_.size() && is_word_char(text_[end])) ++end;
    return text_.substr(at_, end - at_);
  }

  void leaf(Kind kind, std::size_t length) {
    builder_.add_leaf(kind, Span::of(at_, at_ + length));
    advance_to(at_ + length);
  }

  static Kind kind_of_word(std::string_view word) {
    if (word.empty() || may_be_keyword(word)) return Kind::Other;
    if (is_digit(word[0])) {
      const bool plain = std::all_of(word.begin(), word.end(), is_digit);
      return plain && (word[0] != '0' || word.size() == 1) ? Kind::Integer : Kind::Other;
    }
    if (word == "True") return Kind::True;
    if (word == "False") return Kind::False;
    return word == "None" ? Kind::None : Kind::Name;
  }

  bool name_before_equals() {
    const std::string_view name = word();
    std::size_t ahead = name.size();
    while (peek(ahead) == ' ') ++ahead;
    if (peek(ahead) != '=' || kind_of_word(name) != Kind::Name) return false;
    leaf(Kind::Name, name.size());
    advance_to(at_ + 1);
    return true;
  }

  bool string() {
    const char quote = peek();
    const std::size_t quotes = peek(1) == quote && peek(2) == quote ? 3 : 1;
    const std::size_t close = text_.find(text_.substr(at_, quotes), at_ + quotes);
    if (close == std::string_view::npos) return false;
    const std::string_view content = text_.substr(at_ + quotes, close - at_ - quotes);
    if (contains(content, "\\") || (quotes == 1 && contains(content, "\n"))) return false;
    leaf(Kind::String, close + quotes - at_);
    return true;
  }

  /// Reads up to and including `close`, and returns the number of commas, or -1.
  int items(char close, bool keywords) {
    if (++depth_ > kDeepest) return -1;
    advance_to(at_ + 1);
    int commas = 0;
    for (bool after_keyword = false; peek() != close;) {
      const std::size_t begin = at_;
      const std::size_t mark = builder_.mark();
      const bool keyword = keywords && name_before_equals();
      if ((after_keyword && !keyword) || !value()) return -1;
      if (keyword) builder_.add_parent(Kind::Keyword, Span::of(begin, end_), mark);
      after_keyword = keyword;
      if (peek() != ',') break;
      ++commas;
      advance_to(at_ + 1);
    }
    if (peek() != close) return -1;
    --depth_;
    advance_to(at_ + 1);
    return commas;
  }

  bool atom() {
    const std::size_t begin = at_;
    const std::size_t mark = builder_.mark();
    if (peek() == '"' || peek() == '\'') return string();
    if (peek() == '[' || peek() == '(') {
      const bool list = peek() == '[';
      const int commas = items(list ? ']' : ')', false);
      if (commas < 0) return false;
      const bool tuple = commas > 0 || builder_.mark() == mark;
      builder_.add_parent(list    ? Kind::List
                          : tuple ? Kind::Tuple
                                  : Kind::Parenthesized,
                          Span::of(begin, end_), mark);
      return true;
    }
    const std::string_view name = word();
    const Kind kind = kind_of_word(name);
    if (kind == Kind::Other) return false;
    leaf(kind, name.size());
    return kind != Kind::Integer || peek() != '.';
  }

  bool value() {
    const std::size_t begin = at_;
    const std::size_t mark = builder_.mark();
    if (!atom()) return false;
    for (int trailers = 0; peek() == '(' || peek() == '.' || peek() == '['; ++trailers) {
      Kind kind = Kind::Attribute;
      if (peek() == '(') {
        kind = Kind::Call;
        if (items(')', true) < 0) return false;
      } else if (peek() == '[') {
        kind = Kind::Subscript;
        if (items(']', false) != 0 || builder_.mark() != mark + 2) return false;
      } else {
        advance_to(at_ + 1);
        if (kind_of_word(word()) != Kind::Name) return false;
        leaf(Kind::Name, word().size());
      }
      if (trailers == kDeepest) return false;
      builder_.add_parent(kind, Span::of(begin, end_), mark);
    }
    return true;
  }

  std::string_view text_;
  std::size_t at_;
  /// Where the last token ended.
  std::size_t end_ = 0;
  int depth_ = 0;
  TreeBuilder& builder_;
};

}  // namespace

std::optional<Node> read_plain_statement(std::string_view text, std::size_t begin,
                                         TreeBuilder& builder) {
  const TreeBuilder::Checkpoint before = builder.checkpoint();
  if (PlainReader(text, begin, builder).statement()) return builder.take();
  builder.roll_back(before);
  return std::nullopt;
}

}  // namespace spacklint::python
