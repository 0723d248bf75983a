#include "lint/spec/compilers.h"

#include "lint/base/strings.h"

namespace spacklint {

const std::vector<std::string_view>& compiler_names() {
  static const auto names = split_words(
      "aocc apple-clang arm cce clang craype dpcpp fj gcc intel msvc nag nvhpc oneapi pgi rocmcc "
      "xl xl_r");
  return names;
}

std::string_view package_of_compiler(std::string_view name) {
  if (name == "clang") return "llvm";
  if (name == "oneapi") return "intel-oneapi-compilers";
  if (name == "intel") return "intel-oneapi-compilers-classic";
  if (name == "rocmcc") return "llvm-amdgpu";
  return name == "arm" ? "acfl" : name;
}

}  // namespace spacklint
