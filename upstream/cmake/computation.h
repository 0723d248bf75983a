#pragma once

#include "upstream/cmake/words.h"

/// The commands that only compute variables. What one cannot work out, it makes unknown.
namespace spacklint::upstream::cmake {

void run_list(Variables& variables, Words words);
void run_string(Variables& variables, Words words);
void run_math(Variables& variables, Words words);
void run_get_filename_component(Variables& variables, Words words);
/// Returns false for a subcommand of `file` that it does not know. The text of a script that the
/// project writes is kept as the fact `file PATH`.
bool run_file_command(Variables& variables, Words words);
void run_configure_file(Variables& variables, Words words);
void run_parse_arguments(Variables& variables, Words words);

/// The text with the variables put in, as `configure_file` does it.
std::string configured_text(const Variables& variables, std::string_view text, Words options);
/// Whether the regular expression is found in the text. It sets `CMAKE_MATCH_0` and its kin.
Truth matches(Variables& variables, const std::string& text, const std::string& pattern);

}  // namespace spacklint::upstream::cmake
