#pragma once

#include "lint/report/finding.h"

namespace spacklint::installed {

/// The line of `text` that holds the byte at `offset`, as a place in the file at `path`. A long
/// line is cut to the part around that byte, and a URL loses its credentials.
Location excerpt_at(const std::string& path, std::string_view text, std::size_t offset);

/// The whole line of `text` that holds the byte at `offset`, without its line ending.
std::string_view line_around(std::string_view text, std::size_t offset);

}  // namespace spacklint::installed
