#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "lint/base/strings.h"

namespace spacklint {

/// A list of names in one string, each followed by a null byte. The cache stores that string
/// without further encoding.
struct NameList {
  std::string bytes;

  void add(std::string_view name) { bytes.append(name).push_back('\0'); }

  bool has(std::string_view name) const {
    for (std::size_t at = 0; (at = bytes.find(name, at)) < bytes.size(); ++at) {
      if ((at == 0 || bytes[at - 1] == '\0') && bytes[at + name.size()] == '\0') return true;
    }
    return false;
  }

  /// Splits the `bytes` of a NameList into its names. The results point into `bytes`.
  static std::vector<std::string_view> names_in(std::string_view bytes) {
    std::vector<std::string_view> names = split(bytes, '\0');
    names.pop_back();
    return names;
  }
};

}  // namespace spacklint
