#pragma once

#include <bitset>
#include <cstdint>
#include <string_view>

namespace spacklint {

/// Stands in front of a list of names. It turns away most of those that are not in the list, with
/// no look at the list itself.
class NameFilter {
 public:
  void add(std::string_view name) { bits_[bit_of(name)] = true; }
  bool may_have(std::string_view name) const { return bits_[bit_of(name)]; }

 private:
  static constexpr unsigned kHashBits = 9;

  static std::size_t bit_of(std::string_view name) {
    if (name.empty()) return 0;
    const auto byte = [&](std::size_t at) -> std::uint32_t {
      return static_cast<unsigned char>(name[at]);
    };
    const std::size_t size = name.size();
    const std::uint32_t sample = static_cast<std::uint32_t>(size) ^ byte(0) << 5U ^
                                 byte(size / 2) << 12U ^ byte(size - 1) << 19U;
    return sample * 0x9E3779B1U >> (32 - kHashBits);
  }

  std::bitset<1U << kHashBits> bits_;
};

}  // namespace spacklint
