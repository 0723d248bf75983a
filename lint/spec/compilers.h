#pragma once

#include <algorithm>
#include <array>
#include <string_view>
#include <vector>

namespace spacklint {

/// The virtuals that only a compiler provides.
constexpr std::array<std::string_view, 3> kLanguages = {"c", "cxx", "fortran"};

inline bool is_language(std::string_view name) {
  return std::ranges::find(kLanguages, name) != kLanguages.end();
}

/// The languages of package API v2.5. They are not among `kLanguages`, since their provider is an
/// ordinary dependency too, and stands beside the package's compiler.
inline bool is_gpu_language(std::string_view name) {
  return name == "cuda-lang" || name == "hip-lang";
}

/// What could follow `%` before Spack 1.0.
const std::vector<std::string_view>& compiler_names();

/// The package that such a name stands for since: llvm for clang. Other names stay as they are.
std::string_view package_of_compiler(std::string_view name);

}  // namespace spacklint
