#pragma once

#include <string_view>

namespace spacklint {

/// Whether a string in the Python source `text` may name the package: whole, or by a start that is
/// completed at run time, as `f"py-{name}"` is. Only searches the text, and errs towards yes.
bool mentions_package(std::string_view text, std::string_view package);

}  // namespace spacklint
