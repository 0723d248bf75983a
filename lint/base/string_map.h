#pragma once

#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>
#include <unordered_map>

namespace spacklint {

/// The multiplier of the hash functions, which spreads a number's bits over the whole word.
inline constexpr std::uint64_t kHashFactor = 0x9E3779B97F4A7C15U;

/// A fast hash for short texts, such as names and specs. On such texts, `std::hash` spends most of
/// its time on the last few bytes.
inline std::size_t hash_of(std::string_view text) {
  const auto load = [&]<typename Word>(Word word, std::size_t at) -> std::uint64_t {
    std::memcpy(&word, text.data() + at, sizeof(word));
    return word;
  };
  const std::size_t size = text.size();
  std::uint64_t hash = size;
  const auto mix = [&](std::uint64_t word) {
    hash = (hash ^ word) * kHashFactor;
    hash ^= hash >> 32U;
  };
  if (size >= 8) {
    for (std::size_t at = 0; at + 8 < size; at += 8) mix(load(std::uint64_t{}, at));
    mix(load(std::uint64_t{}, size - 8));
  } else if (size >= 4) {
    mix(load(std::uint32_t{}, 0) << 32U | load(std::uint32_t{}, size - 4));
  } else if (size > 0) {
    const std::uint8_t byte = 0;
    mix(load(byte, 0) << 8U | load(byte, size / 2) << 16U | load(byte, size - 1) << 24U);
  }
  mix(0);
  return hash;
}

/// Lets a map with string keys be searched with a string_view.
struct StringHash {
  using is_transparent = void;
  std::size_t operator()(std::string_view text) const { return hash_of(text); }
};

template <typename T>
using StringMap = std::unordered_map<std::string, T, StringHash, std::equal_to<>>;

}  // namespace spacklint
