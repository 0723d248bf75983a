#pragma once

#include <algorithm>
#include <string_view>
#include <utility>

#include "lint/base/strings.h"

namespace spacklint {

/// The hash algorithm that Spack assumes for `digest`. Spack goes by the digest's length, and never
/// by its keyword. The result is empty if `digest` is not hexadecimal, or no algorithm has its
/// length.
inline std::string_view algorithm_of_digest(std::string_view digest) {
  constexpr std::pair<std::size_t, std::string_view> kByLength[] = {
      {32, "md5"}, {40, "sha1"}, {56, "sha224"}, {64, "sha256"}, {96, "sha384"}, {128, "sha512"}};
  for (const auto& [length, name] : kByLength) {
    if (digest.size() == length && is_hexadecimal(digest)) return name;
  }
  return "";
}

}  // namespace spacklint
