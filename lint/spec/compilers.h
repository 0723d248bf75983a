#pragma once

#include <string_view>
#include <vector>

namespace spacklint {

/// What could follow `%` before Spack 1.0.
const std::vector<std::string_view>& compiler_names();

/// The package that such a name stands for since: llvm for clang. Other names stay as they are.
std::string_view package_of_compiler(std::string_view name);

}  // namespace spacklint
