#pragma once

#include <algorithm>
#include <string_view>
#include <utility>

#include "lint/base/strings.h"

namespace spacklint {

/// The algorithm that Spack takes `digest` for: its length decides, never its keyword.
/// Empty if it is not hexadecimal, or no algorithm has that length.
inline std::string_view algorithm_of_digest(std::string_view digest) {
  constexpr std::pair<std::size_t, std::string_view> kByLength[] = {
      {32, "md5"}, {40, "sha1"}, {56, "sha224"}, {64, "sha256"}, {96, "sha384"}, {128, "sha512"}};
  for (const auto& [length, name] : kByLength) {
    if (digest.size() == length && is_hexadecimal(digest)) return name;
  }
  return "";
}

}  // namespace spacklint
