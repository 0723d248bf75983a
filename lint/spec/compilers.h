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

/// Whether `name` is one of the GPU languages of package API v2.5. They are not among `kLanguages`,
/// since their provider is also an ordinary dependency, which is used in addition to the package's
/// compiler.
inline bool is_gpu_language(std::string_view name) {
  return name == "cuda-lang" || name == "hip-lang";
}

/// The names of the compilers that could follow `%` in a spec before Spack 1.0.
const std::vector<std::string_view>& compiler_names();

/// The package that an old compiler name stands for since Spack 1.0, such as llvm for clang. Any
/// other name is returned unchanged.
std::string_view package_of_compiler(std::string_view name);

}  // namespace spacklint
