#pragma once

#include <string_view>

namespace spacklint {

/// Writes to standard output. Throws Error for a full disk or a closed pipe.
void write_output(std::string_view text);
/// Writes a diff to standard output: as it is for `patch`, but with a recipe's control characters
/// escaped for a terminal.
void write_diff(std::string_view diff);
/// Writes to standard error.
void write_message(std::string_view text);

/// Whether standard output and standard error go to one terminal, pipe or file.
bool output_and_messages_meet();

/// Whether standard output is a terminal, and `NO_COLOR` does not forbid colour.
bool output_has_colour();

}  // namespace spacklint
