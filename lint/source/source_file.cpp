#include "lint/source/source_file.h"

#include <utf8.h>
#include <algorithm>

#include "lint/base/strings.h"

namespace spacklint {

std::string_view SourceFile::text_read_once() const {
  const std::lock_guard lock(reading_);
  if (!read_text_) read_text_ = read_();
  return *read_text_;
}

const std::vector<std::uint32_t>& SourceFile::line_starts() const {
  const std::string_view all = text();
  std::call_once(indexed_, [&] {
    line_starts_.push_back(all.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0);
    for (std::size_t at = 0; (at = all.find('\n', at)) != std::string::npos;) {
      line_starts_.push_back(static_cast<std::uint32_t>(++at));
    }
  });
  return line_starts_;
}

std::uint64_t SourceFile::hash() const {
  if (hash_ == 0) hash_ = stable_hash(text());
  return hash_;
}

Position SourceFile::position(std::uint32_t offset) const {
  const auto& starts = line_starts();
  offset = std::max(offset, starts.front());
  const auto next = std::upper_bound(starts.begin(), starts.end(), offset);
  return {static_cast<int>(next - starts.begin()),
          static_cast<int>(code_points(text({next[-1], offset})) + 1)};
}

Span SourceFile::line_at(std::uint32_t offset) const {
  const auto& starts = line_starts();
  const auto next =
      std::upper_bound(starts.begin(), starts.end(), std::max(offset, starts.front()));
  Span line = Span::of(next[-1], next == starts.end() ? text().size() : *next - 1);
  if (text(line).ends_with('\r')) --line.end;
  return line;
}

std::size_t code_points(std::string_view text) {
  return std::count_if(text.begin(), text.end(), [](char c) { return (c & 0xC0) != 0x80; });
}

std::size_t find_invalid_utf8(std::string_view text) {
  // Nearly every recipe is ASCII, and testing for ASCII is many times quicker than validating
  // UTF-8.
  if (is_ascii(text)) return std::string_view::npos;
  const auto invalid = utf8::find_invalid(text.begin(), text.end());
  return invalid == text.end() ? std::string_view::npos : invalid - text.begin();
}

}  // namespace spacklint
