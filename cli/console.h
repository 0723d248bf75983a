#pragma once

#include <string_view>

namespace spacklint {

/// Writes to standard output. Throws Error for a full disk or a closed pipe.
void write_output(std::string_view text);
/// Writes a diff to standard output. On a terminal, control characters are escaped. Otherwise the
/// diff is written unchanged, so that `patch` can apply it.
void write_diff(std::string_view diff);
/// Writes to standard error.
void write_message(std::string_view text);

/// Whether standard output and standard error go to one terminal, pipe or file.
bool output_and_messages_meet();

/// Whether standard output is a terminal, and `NO_COLOR` does not forbid colour.
bool output_has_colour();

}  // namespace spacklint
