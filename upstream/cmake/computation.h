#pragma once

#include "upstream/cmake/words.h"

/// The CMake commands that only compute variables. A result that cannot be worked out becomes an
/// unknown value.
namespace spacklint::upstream::cmake {

void run_list(Variables& variables, Words words);
void run_string(Variables& variables, Words words);
void run_math(Variables& variables, Words words);
void run_get_filename_component(Variables& variables, Words words);
/// Runs CMake's `file` command, and returns false for a subcommand that is not modelled here. The
/// text of a script that the project writes is kept in the layer `Variables::kFacts`, under the key
/// `file PATH`.
bool run_file_command(Variables& variables, Words words);
void run_configure_file(Variables& variables, Words words);
void run_parse_arguments(Variables& variables, Words words);

/// Returns `text` with its variable references replaced, as `configure_file` does.
std::string configured_text(const Variables& variables, std::string_view text, Words options);
/// Whether the regular expression is found in the text. This also sets the `CMAKE_MATCH_*`
/// variables.
Truth matches(Variables& variables, const std::string& text, const std::string& pattern);

}  // namespace spacklint::upstream::cmake
