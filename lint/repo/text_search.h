#pragma once

#include <string>
#include <string_view>

namespace spacklint {

/// The Python source `text` without its comments, and with white space inside brackets only where
/// it parts two words. A search of the result does not depend on how the code was laid out.
std::string bare_code(std::string_view text);

/// Whether a string in the Python source `text` may name the package: whole, or by a start that is
/// completed at run time, as `f"py-{name}"` is. Only searches the text, and errs towards yes.
bool mentions_package(std::string_view text, std::string_view package);

}  // namespace spacklint
