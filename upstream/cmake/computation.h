#pragma once

#include "upstream/cmake/words.h"

/// The commands that only compute variables. What one cannot work out, it makes unknown.
namespace spacklint::upstream::cmake {

void run_list(Variables& variables, Words words);
void run_string(Variables& variables, Words words);
void run_math(Variables& variables, Words words);
void run_get_filename_component(Variables& variables, Words words);
/// `file(GLOB ...)`, with the words after GLOB.
void run_glob(Variables& variables, Words words);
void run_parse_arguments(Variables& variables, Words words);

/// Whether the regular expression is found in the text. It sets `CMAKE_MATCH_0` and its kin.
Truth matches(Variables& variables, const std::string& text, const std::string& pattern);

}  // namespace spacklint::upstream::cmake
