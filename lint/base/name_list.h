#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "lint/base/strings.h"

namespace spacklint {

/// Names in one string, each followed by a null byte. That form is stored as it stands.
struct NameList {
  std::string bytes;

  void add(std::string_view name) { bytes.append(name).push_back('\0'); }

  bool has(std::string_view name) const {
    for (std::size_t at = 0; (at = bytes.find(name, at)) < bytes.size(); ++at) {
      if ((at == 0 || bytes[at - 1] == '\0') && bytes[at + name.size()] == '\0') return true;
    }
    return false;
  }

  /// The names of a list's `bytes`, which they point into.
  static std::vector<std::string_view> names_in(std::string_view bytes) {
    std::vector<std::string_view> names = split(bytes, '\0');
    names.pop_back();
    return names;
  }
};

}  // namespace spacklint
