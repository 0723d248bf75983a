#include "lint/python/parse/condense.h"

#include <fmt/format.h>

#include "lint/base/limits.h"
#include "lint/base/regex.h"
#include "lint/base/strings.h"
#include "lint/python/parse/comment.h"

namespace spacklint::python {
namespace {

constexpr std::string_view kBrackets = "()[]{}";

class Condenser {
 public:
  Condenser(std::string_view file, OnError on_error, std::vector<std::size_t> known_unclosed)
      : unclosed(std::move(known_unclosed)), file_(file), recovers_(on_error == OnError::Recover) {}

  /// The offsets of the brackets that are never closed. In the second pass over the file, a
  /// statement with such a bracket ends where the indentation suggests, and not at the end of the
  /// file.
  std::vector<std::size_t> unclosed;

  Condensed run() {
    at_ = file_.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0;
    while (const auto indent = skip_to_statement()) {
      enter_line(*indent);
      start_line();
      copy_logical_line();
    }
    if (opens_block_) fail_empty_block();
    result_.text += '\n';
    return std::move(result_);
  }

 private:
  void fail(std::size_t at, std::size_t length, std::string message) {
    if (!recovers_) throw ParseFailure{Span::of(at, at + length), std::move(message)};
    result_.faults.push_back(statement_);
  }

  void fail_empty_block() {
    fail(last_, 1, "an indented block must follow");
    supply("pass");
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
    last_ = at_ - 1;
  }

  /// Appends text that the file lacks, such as a closing bracket. That text is mapped to the last
  /// byte that was read, so that it belongs to the current statement.
  void supply(std::string_view missing) {
    for (const char c : missing) {
      anchor(last_);
      result_.text += c;
    }
  }

  void start_line() { result_.text.append(1, '\n').append(indents_.size() - 1, ' '); }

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
    if (indent <= before && opens_block_) fail_empty_block();
    if (indent > before && !opens_block_) {
      // The line above may be a half-typed header of a block. So an `if _:` is inserted as the
      // header, and is marked as broken together with that line.
      fail(at_, 1, "this line is indented for no reason");
      result_.faults.push_back(last_);
      start_line();
      supply("if _:");
    }
    statement_ = last_ = at_;
    if (indent > before) indents_.push_back(indent);
    while (indent < indents_.back()) indents_.pop_back();
    if (indent != indents_.back()) fail(at_, 1, "the indentation matches no block above");
    if (indents_.size() > limits::kNesting) fail_nesting();
  }

  [[noreturn]] void fail_nesting() const {
    throw ParseFailure{Span::of(at_, at_ + 1),
                       fmt::format("nested deeper than the limit of {}", limits::kNesting), true};
  }

  /// The end of the string whose opening quotes are at `open`, or npos.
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
    return std::string_view::npos;
  }

  void copy_string() {
    std::size_t prefix = at_;
    while (prefix > 0 && is_word_char(file_[prefix - 1])) --prefix;
    if (!is_one_of(to_lower(file_.substr(prefix, at_ - prefix)), {"f", "fr", "rf"})) prefix = at_;
    const Quoting quoting = Quoting::of(file_.substr(prefix));
    const std::size_t end = end_of_string(at_, quoting);
    if (end == std::string_view::npos) {
      fail(at_, quoting.closing, "this string is never closed");
      // The unclosed string and its prefix are replaced by `...`, so that no rule reads the string.
      for (; at_ > 0 && is_word_char(file_[at_ - 1]); --at_) result_.text.pop_back();
      last_ = at_;
      supply("..");
      at_ = std::min(file_.find_first_of(quoting.closing == 1 ? "\r\n" : "", at_), file_.size());
      last_ = at_ - 1;
      return supply(".");
    }
    if (quoting.formatted) return copy(end - at_);
    // Only one quote from each end of the string is copied. A space is added before an adjacent
    // string, so that the two do not read as triple quotes.
    copy(1);
    at_ = end - 1;
    copy(1);
    if (peek() == '"' || peek() == '\'') result_.text += ' ';
  }

  void close_bracket() {
    supply(kBrackets.substr(kBrackets.find(file_[open_.back()]) + 1, 1));
    open_.pop_back();
  }

  void copy_bracket() {
    const std::size_t index = kBrackets.find(peek());
    while (index % 2 == 1 && !open_.empty() && file_[open_.back()] != kBrackets[index - 1]) {
      fail(at_, 1, fmt::format("'{}' does not close '{}'", peek(), file_[open_.back()]));
      close_bracket();
    }
    if (index % 2 == 0) {
      open_.push_back(at_);
      if (open_.size() > limits::kNesting) fail_nesting();
    } else if (open_.empty()) {
      fail(at_, 1, fmt::format("'{}' closes nothing", peek()));
    } else {
      open_.pop_back();
    }
    copy(1);
  }

  /// The keyword that the current statement starts with, if that keyword needs a block. Otherwise
  /// "".
  std::string_view heading() const {
    const std::string_view rest = file_.substr(statement_);
    const std::string_view word(rest.begin(), std::ranges::find_if_not(rest, is_word_char));
    return contains(split_words("def class if elif else for while with try except finally"), word)
               ? word
               : "";
  }

  /// Whether the current statement continues past the line end at `at_`. It may move `at_` past
  /// blank lines and comments.
  bool goes_on() {
    if (open_.empty() || !contains(unclosed, open_.front())) return !open_.empty();
    if (!heading().empty()) return false;
    const std::size_t indent = skip_to_statement().value_or(0);
    if (at_ == file_.size()) return false;
    const bool is_part = indent > indents_.back() || contains(")]}", file_.substr(at_, 1));
    // `at_` goes back to the line end before the next code, which is where the caller expects to
    // continue.
    at_ = file_.rfind('\n', at_);
    return is_part;
  }

  /// Appends what a half-typed statement lacks, such as a value or a colon. `line` is its text so
  /// far.
  void end_statement(const std::string& line, bool has_colon) {
    const bool lacks_colon = !has_colon && !heading().empty();
    static const Regex kOpenEnd(R"((?:[=+%]|[^\d.]\.)$)");
    const bool lacks_value = kOpenEnd.search(line).has_value();
    if (lacks_colon || lacks_value) result_.faults.push_back(statement_);
    if (result_.text.ends_with(' ')) result_.text.pop_back();
    if (lacks_value) supply("_");
    if (lacks_colon && heading() == "def" && !contains(line, "("))
      supply(line == "def" ? " _()" : "_()");
    if (lacks_colon && heading() == "for" && !contains(line, " in "))
      supply(line == "for" ? " _ in _" : "_ in _");
    if (lacks_colon) supply(":");
    opens_block_ = opens_block_ || lacks_colon;
    if (!opens_block_ && !line.starts_with('@') && !line.ends_with(';')) supply(";");
  }

  void copy_logical_line() {
    const std::size_t start = result_.text.size();
    bool has_colon = false;
    while (at_ < file_.size() && (peek() != '\n' || goes_on())) {
      const char c = peek();
      if (c == '#') {
        skip_comment();
      } else if (c == '\\') {
        if (peek(1) == '\r') ++at_;
        if (peek(1) != '\n') fail(at_, 1, "a backslash must be the last character of its line");
        at_ += peek(1) == '\n' ? 2 : 1;
        result_.text += ' ';
      } else if (is_space(c)) {
        if (!result_.text.ends_with(' ')) result_.text += ' ';
        ++at_;
      } else {
        has_colon = has_colon || (c == ':' && open_.empty());
        if (c == '"' || c == '\'') {
          copy_string();
        } else if (contains(kBrackets, {&c, 1})) {
          copy_bracket();
        } else {
          std::size_t length = 1;
          while (is_word_char(c) && is_word_char(peek(length))) ++length;
          copy(length);
        }
      }
    }
    while (!open_.empty()) {
      fail(open_.back(), 1, fmt::format("'{}' is never closed", file_[open_.back()]));
      unclosed.push_back(open_.back());
      close_bracket();
    }
    const std::string_view line = trim(std::string_view(result_.text).substr(start));
    opens_block_ = line.ends_with(':');
    if (recovers_) end_statement(std::string(line), has_colon);
  }

  std::string_view file_;
  bool recovers_;
  std::size_t at_ = 0;
  /// The file offset of the current statement's first byte.
  std::size_t statement_ = 0;
  /// The file offset of the last byte that was copied.
  std::size_t last_ = 0;
  std::vector<std::size_t> indents_ = {0};
  /// The file offsets of the brackets that are still open.
  std::vector<std::size_t> open_;
  /// Whether the last whole line ends in a colon.
  bool opens_block_ = false;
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

Condensed condense(std::string_view file, OnError on_error) {
  Condenser first(file, on_error, {});
  Condensed condensed = first.run();
  if (first.unclosed.empty()) return condensed;
  return Condenser(file, on_error, std::move(first.unclosed)).run();
}

}  // namespace spacklint::python
