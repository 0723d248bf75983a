#pragma once

#include <optional>
#include <string>
#include <vector>

#include "lint/python/syntax.h"

namespace spacklint::python {

/// A file with nothing left in it that tree-sitter would only spend time on: no comments, blank
/// lines, contents of plain strings or line breaks in brackets. tree-sitter takes quadratic time
/// over long runs of comments.
struct Condensed {
  /// From `in_text` on, the text is a copy of the file from `in_file` on.
  struct Anchor {
    std::uint32_t in_text;
    std::uint32_t in_file;
  };

  std::string text;
  std::vector<Anchor> anchors;
  std::vector<Span> comments;
  /// Where in the file each statement starts that has a fault.
  std::vector<std::uint32_t> faults;

  /// Where a span of `text` is in the file.
  Span in_file(Span span) const;
};

/// Also finds the faults that tree-sitter lets through or explains badly: indentation, brackets
/// and quotes that do not match. Throws ParseFailure, or with `OnError::Recover` notes them. It
/// then also ends each statement that was left open, since tree-sitter's recovery pays no heed to
/// lines and would take the rest of the class for a part of that statement.
Condensed condense(std::string_view file, OnError on_error);

}  // namespace spacklint::python
