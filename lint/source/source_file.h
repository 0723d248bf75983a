#pragma once

#include <atomic>
#include <compare>
#include <cstdint>
#include <functional>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace spacklint {

/// A range of byte offsets, from `begin` up to but not including `end`.
struct Span {
  std::uint32_t begin = 0;
  std::uint32_t end = 0;

  static Span of(std::size_t begin, std::size_t end) {
    return {static_cast<std::uint32_t>(begin), static_cast<std::uint32_t>(end)};
  }
  std::uint32_t size() const { return end - begin; }
  bool contains(Span inner) const { return begin <= inner.begin && inner.end <= end; }
  // NOLINTNEXTLINE(modernize-use-nullptr): Clang 14 takes the 0 of an ordering for a pointer.
  auto operator<=>(const Span&) const = default;
};

/// A line and a column in code points, both counted from 1.
struct Position {
  int line = 1;
  int column = 1;
};

constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

constexpr std::string_view without_byte_order_mark(std::string_view text) {
  return text.substr(text.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0);
}

/// A file's bytes exactly as stored: line ends and a byte-order mark are kept.
class SourceFile {
 public:
  SourceFile(std::string path, std::string text) : path_(std::move(path)), text_(std::move(text)) {}

  /// A file whose text is read lazily, by calling `read`. An exception from `read` reaches the
  /// caller that asked for the text.
  SourceFile(std::string path, std::function<std::string()> read)
      : path_(std::move(path)), read_(std::move(read)) {}

  /// The file's path. It is absolute, except for the tables that are built into the program.
  const std::string& path() const { return path_; }
  std::string_view text() const { return read_ ? text_read_once() : text_; }
  std::string_view text(Span span) const { return text().substr(span.begin, span.size()); }

  /// The `stable_hash` of the text, which is worked out once.
  std::uint64_t hash() const;
  Position position(std::uint32_t offset) const;
  /// The line that holds `offset`, without its line end.
  Span line_at(std::uint32_t offset) const;

 private:
  const std::vector<std::uint32_t>& line_starts() const;

  std::string_view text_read_once() const;

  std::string path_;
  std::function<std::string()> read_;
  mutable std::optional<std::string> read_text_;
  mutable std::mutex reading_;
  std::string text_;
  mutable std::atomic<std::uint64_t> hash_ = 0;
  mutable std::once_flag indexed_;
  mutable std::vector<std::uint32_t> line_starts_;
};

/// A range of bytes in a source file. It converts to false if it has no file, which means
/// "nowhere".
struct Place {
  const SourceFile* file = nullptr;
  Span span;

  explicit operator bool() const { return file != nullptr; }
  std::string_view text() const { return file->text(span); }
  int line() const { return file->position(span.begin).line; }
  bool operator==(const Place&) const = default;
};

/// The number of code points in UTF-8 text.
std::size_t code_points(std::string_view text);

/// The offset of the first byte that is not valid UTF-8, or npos.
std::size_t find_invalid_utf8(std::string_view text);

}  // namespace spacklint
