#pragma once

#include <algorithm>
#include <cstddef>
#include <span>

namespace spacklint {

/// Starts to bring the beginning of `items` into the processor's cache. Lines that are asked for
/// together take little longer than one.
template <typename Items>
void prefetch(const Items& items) {
  constexpr std::size_t kLineBytes = 64;
  constexpr std::size_t kMostBytes = 32768;
  const auto bytes = std::as_bytes(std::span(items));
  for (std::size_t at = 0; at < std::min(bytes.size(), kMostBytes); at += kLineBytes)
    __builtin_prefetch(&bytes[at]);
}

}  // namespace spacklint
