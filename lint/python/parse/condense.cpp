#include "lint/python/parse/condense.h"

#include <fmt/format.h>

#include "lint/base/limits.h"
#include "lint/base/strings.h"
#include "lint/python/parse/comment.h"

namespace spacklint::python {
namespace {

class Condenser {
 public:
  explicit Condenser(std::string_view file) : file_(file) {}

  Condensed run() {
    at_ = file_.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0;
    while (const auto indent = skip_to_statement()) {
      enter_line(*indent);
      result_.text.append(1, '\n').append(indents_.size() - 1, ' ');
      copy_logical_line();
    }
    if (opens_block_) fail(*opens_block_, 1, "an indented block must follow");
    result_.text += '\n';
    return std::move(result_);
  }

 private:
  [[noreturn]] static void fail(std::size_t at, std::size_t length, std::string message,
                                bool past_limit = false) {
    throw ParseFailure{Span::of(at, at + length), std::move(message), past_limit};
  }

  char peek(std::size_t ahead = 0) const {
    return at_ + ahead < file_.size() ? file_[at_ + ahead] : '\0';
  }

  void anchor(std::size_t in_file) {
    const Span next = Span::of(result_.text.size(), in_file);
    auto& anchors = result_.anchors;
    if (anchors.empty() ||
        anchors.back().in_file - anchors.back().in_text != next.end - next.begin) {
      anchors.push_back({next.begin, next.end});
    }
  }

  void copy(std::size_t length) {
    anchor(at_);
    result_.text.append(file_.substr(at_, length));
    at_ += length;
  }

  void skip_comment() { at_ = result_.comments.emplace_back(comment_at(file_, at_)).end; }

  /// Moves to the start of the next statement, and returns its column.
  std::optional<std::size_t> skip_to_statement() {
    constexpr std::size_t kTabStop = 8;
    for (std::size_t column = 0; at_ < file_.size();) {
      if (peek() == '#') {
        skip_comment();
        continue;
      }
      if (!is_space(peek())) return column;
      column = peek() == ' ' ? column + 1 : peek() == '\t' ? (column / kTabStop + 1) * kTabStop : 0;
      ++at_;
    }
    return std::nullopt;
  }

  void enter_line(std::size_t indent) {
    const std::size_t before = indents_.back();
    if (indent > before && !opens_block_) fail(at_, 1, "this line is indented for no reason");
    if (indent <= before && opens_block_) fail(*opens_block_, 1, "an indented block must follow");
    if (indent > before) indents_.push_back(indent);
    while (indent < indents_.back()) indents_.pop_back();
    if (indent != indents_.back()) fail(at_, 1, "the indentation matches no block above");
    if (indents_.size() > limits::kNesting) fail_nesting();
    opens_block_.reset();
  }

  [[noreturn]] void fail_nesting() const {
    fail(at_, 1, fmt::format("nested deeper than the limit of {}", limits::kNesting), true);
  }

  /// The end of the string whose opening quotes are at `open`.
  std::size_t end_of_string(std::size_t open, const Quoting& quoting) const {
    const std::string_view quotes = file_.substr(open, quoting.closing);
    int braces = 0;
    for (std::size_t at = open + quotes.size(); at < file_.size(); ++at) {
      const char c = file_[at];
      if (c == '\n' && quotes.size() == 1) break;
      if (c == '\\') {
        const std::string_view next = file_.substr(at + 1, 2);
        at += next == "\r\n" ? 2 : quoting.formatted && next.starts_with('{') ? 0 : 1;
      } else if (quoting.formatted && c == '{') {
        const bool doubled = braces == 0 && file_.substr(at + 1).starts_with('{');
        at += doubled ? 1 : 0;
        braces += doubled ? 0 : 1;
      } else if (braces > 0 && c == '}') {
        --braces;
      } else if (braces > 0 && (c == '"' || c == '\'')) {
        const std::size_t close = file_.find_first_of(std::string{c, '\n'}, at + 1);
        if (close != std::string_view::npos && file_[close] == c) at = close;
      } else if (file_.substr(at).starts_with(quotes)) {
        return at + quotes.size();
      }
    }
    fail(open, quotes.size(), "this string is never closed");
  }

  void copy_string() {
    std::size_t prefix = at_;
    while (prefix > 0 && is_word_char(file_[prefix - 1])) --prefix;
    if (!is_one_of(to_lower(file_.substr(prefix, at_ - prefix)), {"f", "fr", "rf"})) prefix = at_;
    const Quoting quoting = Quoting::of(file_.substr(prefix));
    const std::size_t end = end_of_string(at_, quoting);
    if (quoting.formatted) return copy(end - at_);
    // One quote from each end. The space keeps neighbouring strings from reading as triple quotes.
    copy(1);
    at_ = end - 1;
    copy(1);
    if (peek() == '"' || peek() == '\'') result_.text += ' ';
  }

  void copy_bracket(std::vector<std::size_t>& open) {
    constexpr std::string_view kPairs = "()[]{}";
    const std::size_t index = kPairs.find(peek());
    if (index % 2 == 0) {
      open.push_back(at_);
      if (open.size() > limits::kNesting) fail_nesting();
    } else if (open.empty()) {
      fail(at_, 1, fmt::format("'{}' closes nothing", peek()));
    } else if (file_[open.back()] != kPairs[index - 1]) {
      fail(at_, 1, fmt::format("'{}' does not close '{}'", peek(), file_[open.back()]));
    } else {
      open.pop_back();
    }
    copy(1);
  }

  void copy_logical_line() {
    std::vector<std::size_t> open;
    std::size_t last = at_;
    while (at_ < file_.size() && (peek() != '\n' || !open.empty())) {
      const char c = peek();
      if (c == '#') {
        skip_comment();
      } else if (c == '\\') {
        if (peek(1) == '\r') ++at_;
        if (peek(1) != '\n') fail(at_, 1, "a backslash must be the last character of its line");
        at_ += 2;
        result_.text += ' ';
      } else if (is_space(c)) {
        if (!result_.text.ends_with(' ')) result_.text += ' ';
        ++at_;
      } else {
        last = at_;
        if (c == '"' || c == '\'') {
          copy_string();
        } else if (contains("()[]{}", {&c, 1})) {
          copy_bracket(open);
        } else {
          std::size_t length = 1;
          while (is_word_char(c) && is_word_char(peek(length))) ++length;
          copy(length);
        }
      }
    }
    if (!open.empty())
      fail(open.back(), 1, fmt::format("'{}' is never closed", file_[open.back()]));
    if (file_[last] == ':') opens_block_ = last;
  }

  std::string_view file_;
  std::size_t at_ = 0;
  std::vector<std::size_t> indents_ = {0};
  /// The colon that ends the line before, if one does.
  std::optional<std::size_t> opens_block_;
  Condensed result_;
};

}  // namespace

Span Condensed::in_file(Span span) const {
  const auto find = [this](std::uint32_t offset) {
    const auto next = std::upper_bound(anchors.begin(), anchors.end(), offset,
                                       [](auto at, const Anchor& a) { return at < a.in_text; });
    return next == anchors.begin() ? 0 : next[-1].in_file + (offset - next[-1].in_text);
  };
  const std::uint32_t begin = find(span.begin);
  return {begin, span.size() == 0 ? begin : std::max(begin, find(span.end - 1) + 1)};
}

Condensed condense(std::string_view file) { return Condenser(file).run(); }

}  // namespace spacklint::python
