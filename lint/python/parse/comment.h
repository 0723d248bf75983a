#pragma once

#include <algorithm>
#include <string_view>

#include "lint/source/source_file.h"

namespace spacklint::python {

/// The comment whose `#` is at `begin`, without its line end.
inline Span comment_at(std::string_view file, std::size_t begin) {
  const std::size_t end = std::min(file.find('\n', begin), file.size());
  return Span::of(begin, file[end - 1] == '\r' ? end - 1 : end);
}

}  // namespace spacklint::python
