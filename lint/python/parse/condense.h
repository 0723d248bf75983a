#pragma once

#include <optional>
#include <string>
#include <vector>

#include "lint/python/syntax.h"

namespace spacklint::python {

/// A file's text without the parts that would only slow tree-sitter down: comments, blank lines,
/// contents of plain strings and line breaks in brackets. tree-sitter takes quadratic time over
/// long runs of comments.
struct Condensed {
  /// Maps offsets back to the file: from the offset `in_text` on, the condensed text is a copy of
  /// the file from `in_file` on.
  struct Anchor {
    std::uint32_t in_text;
    std::uint32_t in_file;
  };

  std::string text;
  std::vector<Anchor> anchors;
  std::vector<Span> comments;
  /// The file offsets of the statements that have a syntax error.
  std::vector<std::uint32_t> faults;

  /// Where a span of `text` is in the file.
  Span in_file(Span span) const;
};

/// Condenses a file for tree-sitter. It also finds the errors that tree-sitter lets through or
/// explains badly: indentation, brackets and quotes that do not match. It throws ParseFailure, or
/// with `OnError::Recover` records them in `faults`. It then also completes each unfinished
/// statement, since tree-sitter's error recovery ignores line ends, and would take the rest of the
/// class for a part of that statement.
Condensed condense(std::string_view file, OnError on_error);

}  // namespace spacklint::python
