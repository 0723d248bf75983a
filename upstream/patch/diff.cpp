#include "upstream/patch/diff.h"

#include <fmt/format.h>

#include <utility>

#include "lint/base/regex.h"
#include "lint/base/strings.h"

namespace spacklint::upstream {
namespace {

long number_or(std::string_view digits, long fallback) {
  return digits.empty() ? fallback : std::stol(std::string(digits));
}

/// A line of a hunk with its mark, which is ' ' for context, and '+', '-' or '!' for a change.
using Marked = std::pair<char, std::string>;

long count_context(const auto& first, const auto& last) {
  return std::find_if(first, last, [](const Marked& line) { return line.first != ' '; }) - first;
}

/// Removes a file name in C-style quotes from the start of `rest`, and returns it unescaped.
std::string take_quoted(std::string_view& rest) {
  constexpr std::string_view kLetters = "abfnrtv";
  constexpr std::string_view kControls = "\a\b\f\n\r\t\v";
  std::string name;
  std::size_t at = 1;
  for (; at < rest.size() && rest[at] != '"'; ++at) {
    if (rest[at] != '\\' || ++at == rest.size()) {
      name += rest[std::min(at, rest.size() - 1)];
    } else if (at + 2 < rest.size() && std::ranges::all_of(rest.substr(at, 3), is_digit)) {
      name +=
          static_cast<char>((rest[at] - '0') * 64 + (rest[at + 1] - '0') * 8 + rest[at + 2] - '0');
      at += 2;
    } else {
      const std::size_t letter = kLetters.find(rest[at]);
      name += letter != std::string_view::npos ? kControls[letter] : rest[at];
    }
  }
  rest.remove_prefix(std::min(at + 1, rest.size()));
  return name;
}

/// Removes a file name from the start of `rest`, and returns it. An unquoted name ends at the
/// character `end`.
std::string take_name(std::string_view& rest, char end) {
  rest = trim(rest);
  if (rest.starts_with('"')) return take_quoted(rest);
  const std::string_view name = rest.substr(0, rest.find(end));
  rest.remove_prefix(name.size());
  return std::string(trim(name));
}

class DiffReader {
 public:
  explicit DiffReader(std::string_view text) : lines_(lines_of(text)) {}

  std::optional<Diff> read() {
    static const Regex kOtherFormat(R"(^(\d+(,\d+)?[acd]\d*(,\d+)?\s*$|[ \tX]+@@ -\d))");
    static const Regex kHunkStart(R"(^(@@ -\d[\d,]* \+\d[\d,]* @@|\*{15}))");
    while (next_ < lines_.size() && diff_.fault.empty()) {
      const std::string_view line = lines_[next_++];
      // Until a header names a file, GNU patch takes any line for a comment.
      if (!has_header_ && !diff_.files.empty() && diff_.lost_hunk_line == 0 &&
          kHunkStart.search(line) && (line.starts_with('@') || peek().starts_with("*** ")))
        diff_.lost_hunk_line = next_;
      if (has_header_ && line.starts_with("@@ -")) {
        read_unified(line);
      } else if (has_header_ && line.starts_with("********") && peek().starts_with("*** ")) {
        read_context();
      } else if (has_header_ && file_.hunks.empty() &&
                 (line.starts_with("GIT binary patch") ||
                  (diff_.files.empty() && kOtherFormat.search(line)))) {
        return std::nullopt;
      } else {
        read_header(line);
      }
    }
    end_file();
    if (diff_.files.empty() && diff_.fault.empty() && !lines_.empty())
      diff_.fault = "it holds no diff";
    return std::move(diff_);
  }

 private:
  std::string_view peek() const { return next_ < lines_.size() ? lines_[next_] : ""; }

  void end_file() {
    if (!file_.hunks.empty()) {
      // A header can say that a file is absent only if that side of the first hunk is empty.
      const Hunk& first = file_.hunks[0];
      file_.is_created = file_.is_created && first.old_lines.empty() && first.old_start == 1;
      file_.is_deleted = file_.is_deleted && first.new_lines.empty() && first.new_start == 1;
    }
    if (!file_.hunks.empty() || file_.is_git) diff_.files.push_back(std::move(file_));
    file_ = {};
    has_header_ = has_starred_name_ = false;
  }

  /// The file name in a header line. It ends at a tab if there is one, and otherwise at a space.
  /// Sets `is_absent` if the header marks the file as missing.
  static std::string name_in(std::string_view rest, bool& is_absent) {
    const std::string name = take_name(rest, contains(trim(rest), "\t") ? '\t' : ' ');
    is_absent = is_absent || name == "/dev/null" || contains(rest, "1970-01-01 ") ||
                contains(rest, "1969-12-31 ") || rest.ends_with(" 1970");
    return name == "/dev/null" ? "" : name;
  }

  void read_header(std::string_view line) {
    // A line that is not part of a hunk ends the current file's hunks, so a later hunk belongs to a
    // new file.
    if (!file_.hunks.empty() || line.starts_with("diff --git ")) end_file();
    static const Regex kHeader(
        R"(^[ \tX]*(\*\*\* (?!\d+(,\d+)? \*)|--- (?!\d+(,\d+)? -)|\+\+\+ |Index:|diff --git ))");
    has_header_ = has_header_ || kHeader.search(line);
    if (line.starts_with("diff --git ")) {
      file_.is_git = true;
      std::string_view rest = line.substr(11);
      const std::string old_name = take_name(rest, ' ');
      const std::string new_name = take_name(rest, ' ');
      if (rest.empty()) std::tie(file_.old_name, file_.new_name) = std::pair(old_name, new_name);
    } else if (line.starts_with("*** ")) {
      file_.old_name = name_in(line.substr(4), file_.is_created);
      has_starred_name_ = true;
    } else if (line.starts_with("--- ") && !(has_starred_name_ && peek().starts_with("********"))) {
      file_.old_name = name_in(line.substr(4), file_.is_created);
    } else if (line.starts_with("--- ") || line.starts_with("+++ ")) {
      file_.new_name = name_in(line.substr(4), file_.is_deleted);
      strips_returns_ = line.ends_with("\r\n");
    } else if (line.starts_with("Index:")) {
      file_.index_name = trim(line.substr(6));
    } else if (file_.is_git) {
      file_.is_link = file_.is_link || trim(line).ends_with(" 120000");
      file_.is_created = file_.is_created || line.starts_with("new file mode ");
      file_.is_deleted = file_.is_deleted || line.starts_with("deleted file mode ");
      file_.is_renamed = file_.is_renamed || line.starts_with("rename from ");
      file_.is_copied = file_.is_copied || line.starts_with("copy from ");
    }
  }

  /// Consumes the next line of the patch, and returns it from column `from` on, with the line end
  /// that it has in the patched file.
  std::string take_line(std::size_t from) {
    std::string line(lines_[next_].substr(std::min(from, lines_[next_].size() - 1)));
    if (strips_returns_ && line.ends_with("\r\n")) line.erase(line.size() - 2, 1);
    if (++next_; peek().starts_with('\\')) {
      ++next_;
      line.pop_back();
    }
    return line;
  }

  void malformed() { diff_.fault = fmt::format("it is malformed at line {}", next_ + 1); }

  void read_unified(std::string_view heading) {
    static const Regex kHeading(R"(^@@ -(\d{1,9})(?:,(\d{1,9}))? ?\+(\d{1,9})(?:,(\d{1,9}))? ?@)");
    const auto numbers = kHeading.search(heading);
    if (!numbers) return malformed();
    long old_left = number_or((*numbers)[2], 1);
    long new_left = number_or((*numbers)[4], 1);
    Hunk hunk{number_or((*numbers)[1], 0) + (old_left == 0 ? 1 : 0),
              number_or((*numbers)[3], 0) + (new_left == 0 ? 1 : 0)};
    std::vector<Marked> marked;
    while (old_left > 0 || new_left > 0) {
      // Mail and editors strip blank lines at the end, and the space of an empty line of context.
      const bool is_cut = !peek().ends_with('\n');
      const char first = is_cut ? ' ' : peek()[0];
      const bool lacks_mark = first == '\n' || first == '\t' || (strips_returns_ && first == '\r');
      const char mark = lacks_mark ? ' ' : first;
      if ((is_cut && new_left > 3) || !contains(" +-", {&mark, 1})) return malformed();
      const std::string& line =
          marked.emplace_back(mark, is_cut ? "\n" : take_line(lacks_mark ? 0 : 1)).second;
      if (mark != '+') hunk.old_lines.push_back(line);
      if (mark != '-') hunk.new_lines.push_back(line);
      old_left -= mark != '+' ? 1 : 0;
      new_left -= mark != '-' ? 1 : 0;
      if (old_left < 0 || new_left < 0) return malformed();
    }
    hunk.leading = count_context(marked.begin(), marked.end());
    hunk.trailing = count_context(marked.rbegin(), marked.rend());
    if (hunk.leading == std::ssize(marked)) return malformed();
    file_.hunks.push_back(std::move(hunk));
  }

  /// One half of a hunk of a context diff, after a heading such as `*** 3,9 ****`.
  std::vector<Marked> read_half(long& start) {
    static const Regex kHeading(R"(^(?:\*\*\*|---) (\d{1,9})(?:,(\d{1,9}))? )");
    const auto numbers = kHeading.search(peek());
    if (!numbers) malformed();
    if (!numbers) return {};
    ++next_;
    start = number_or((*numbers)[1], 0);
    const long size = number_or((*numbers)[2], start) - start + 1;
    std::vector<Marked> marked;
    while (std::ssize(marked) < size &&
           (peek() == "\n" || (peek().size() > 1 && contains(" !+-", peek().substr(0, 1)) &&
                               contains(" \t\n", peek().substr(1, 1))))) {
      const char mark = peek()[0] == '\n' ? ' ' : peek()[0];
      marked.emplace_back(mark, take_line(2));
    }
    // Up to three blank lines may have been stripped from the end of the patch.
    if (!marked.empty() && next_ == lines_.size() && size - std::ssize(marked) <= 3)
      marked.resize(size, {' ', "\n"});
    if (!marked.empty() && std::ssize(marked) < size) malformed();
    return marked;
  }

  void read_context() {
    Hunk& hunk = file_.hunks.emplace_back();
    const std::vector<Marked> old_half = read_half(hunk.old_start);
    const std::vector<Marked> new_half = read_half(hunk.new_start);
    if (new_half.empty() && std::ranges::count(old_half, '!', &Marked::first) > 0) malformed();
    hunk.leading = hunk.trailing = std::ssize(old_half) + std::ssize(new_half);
    // A context diff omits a half that has no changes. Its lines are then the context lines of the
    // other half.
    const auto fill = [&](const std::vector<Marked>& own, const std::vector<Marked>& other,
                          std::vector<std::string>& lines, long& start) {
      for (const auto& [mark, line] : own.empty() ? other : own) {
        if (!own.empty() || mark == ' ') lines.push_back(line);
      }
      start += lines.empty() ? 1 : 0;
      if (own.empty()) return;
      hunk.leading = std::min(hunk.leading, count_context(own.begin(), own.end()));
      hunk.trailing = std::min(hunk.trailing, count_context(own.rbegin(), own.rend()));
    };
    fill(old_half, new_half, hunk.old_lines, hunk.old_start);
    fill(new_half, old_half, hunk.new_lines, hunk.new_start);
  }

  const std::vector<std::string_view> lines_;
  std::size_t next_ = 0;
  Diff diff_;
  FileDiff file_;
  bool has_header_ = false;
  bool has_starred_name_ = false;
  /// Whether the patch itself was saved with CRLF line ends. The carriage returns are then stripped
  /// from its lines.
  bool strips_returns_ = false;
};

}  // namespace

FileDiff FileDiff::reversed() const {
  FileDiff other = *this;
  std::swap(other.old_name, other.new_name);
  std::swap(other.is_created, other.is_deleted);
  for (Hunk& hunk : other.hunks) {
    std::swap(hunk.old_start, hunk.new_start);
    std::swap(hunk.old_lines, hunk.new_lines);
  }
  return other;
}

std::vector<std::string_view> lines_of(std::string_view text) {
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    lines.push_back(text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1));
    text.remove_prefix(lines.back().size());
  }
  return lines;
}

std::optional<Diff> parse_diff(std::string_view text) { return DiffReader(text).read(); }

}  // namespace spacklint::upstream
