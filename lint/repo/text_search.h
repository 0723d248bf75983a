#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace spacklint {

/// The Python source `text` without its comments, and with white space inside brackets only where
/// it parts two words. A search of the result does not depend on how the code was laid out.
std::string bare_code(std::string_view text);

/// The start of `text` that could be a package's name.
std::string_view leading_name(std::string_view text);

/// The names that the Python source `text` spells out right after a `depends_on(`.
std::vector<std::string_view> written_dependencies(std::string_view text);

/// Whether a string in the Python source `text` may name the package: whole, or by a start that is
/// completed at run time, as `f"py-{name}"` is. Only searches the text, and errs towards yes.
bool mentions_package(std::string_view text, std::string_view package);

}  // namespace spacklint
