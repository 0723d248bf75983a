#pragma once

#include <string_view>

#include "lint/source/source_file.h"

namespace spacklint {

/// A run of an evaluated string that is a byte-for-byte copy of part of a file.
struct Segment {
  Span in_text;
  const SourceFile* file = nullptr;
  std::uint32_t file_offset = 0;
  /// It ends its text's segments. A count in each Text would take more room.
  bool is_last = false;
};

/// An evaluated string that knows where its characters were written.
struct Text {
  std::string_view value;
  /// The literal, quotes included, or the expression that built the string.
  Place origin;
  /// In order; if there are none, one with no file. Null for a plain literal, whose `value` points
  /// into `origin.file`.
  const Segment* segments = nullptr;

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
      return;
    }
    for (const Segment* segment = segments; segment->file != nullptr; ++segment) {
      visit(*segment);
      if (segment->is_last) return;
    }
  }
};

}  // namespace spacklint
