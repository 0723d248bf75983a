#pragma once

#include <span>
#include <string_view>

#include "lint/source/source_file.h"

namespace spacklint {

/// A run of an evaluated string that is a byte-for-byte copy of part of a file.
struct Segment {
  Span in_text;
  const SourceFile* file = nullptr;
  std::uint32_t file_offset = 0;
};

/// An evaluated string that knows where its characters were written.
struct Text {
  std::string_view value;
  /// The literal, quotes included, or the expression that built the string.
  Place origin;
  /// In order. Null for a plain literal, whose `value` points into `origin.file`.
  const Segment* segments = nullptr;
  std::uint32_t segment_count = 0;

  bool is_plain_literal() const { return segments == nullptr; }

  /// The file bytes that `part` of the value is a copy of; no place if it is not one copy.
  /// Only such a place may be edited.
  Place literal(Span part) const;
  Place literal() const { return literal(Span::of(0, value.size())); }

  /// Where to point for `part`: its literal if it has one, else the origin.
  Place locate(Span part) const;
  Place locate() const { return locate(Span::of(0, value.size())); }

  template <typename Visit>
  void for_each_segment(Visit visit) const {
    if (is_plain_literal()) {
      visit(Segment{Span::of(0, value.size()), origin.file,
                    static_cast<std::uint32_t>(value.data() - origin.file->text().data())});
    }
    for (const Segment& segment : std::span(segments, segment_count)) visit(segment);
  }
};

}  // namespace spacklint
