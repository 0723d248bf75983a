#pragma once

#include <string_view>

#include "lint/source/source_file.h"

namespace spacklint {

/// A run of an evaluated string that is a byte-for-byte copy of part of a file.
struct Segment {
  Span in_text;
  const SourceFile* file = nullptr;
  std::uint32_t file_offset = 0;
  /// Whether this is the last segment of its Text. A count of segments in each Text would take more
  /// memory.
  bool is_last = false;
};

/// An evaluated string that knows where its characters were written.
struct Text {
  std::string_view value;
  /// Where the string was written: its literal, quotes included, or the expression that built it.
  Place origin;
  /// The runs of `value` that are copied from files, in order. If there is no such run, it points
  /// to one Segment with no file. It is null for a plain literal, whose `value` points into
  /// `origin.file`.
  const Segment* segments = nullptr;

  bool is_plain_literal() const { return segments == nullptr; }

  /// The place in a file that `part` of the value was copied from, or an empty Place if it is not a
  /// copy of one run of bytes. A fix may edit only such a place.
  Place literal(Span part) const;
  Place literal() const { return literal(Span::of(0, value.size())); }

  /// Where a finding about `part` of the value should point: at the bytes that it was copied from,
  /// or else at `origin`.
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
