#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "lint/base/error.h"

/// The encoding of the cache: numbers of seven bits a byte, and texts after their length.
namespace spacklint {

/// The bytes are not what a ByteWriter wrote.
class DamagedCache : public Error {
 public:
  DamagedCache() : Error("the cache is damaged") {}
};

struct ByteWriter {
  std::string bytes;

  void number(std::uint64_t value) {
    for (; value >= 0x80; value >>= 7) bytes += static_cast<char>(value | 0x80);
    bytes += static_cast<char>(value);
  }
  void text(std::string_view value) {
    number(value.size());
    bytes += value;
  }
};

/// Every call throws DamagedCache rather than read past the end.
struct ByteReader {
  std::string_view rest;

  std::uint64_t number() {
    std::uint64_t value = 0;
    for (int shift = 0; shift < 64 && !rest.empty(); shift += 7) {
      const auto byte = static_cast<unsigned char>(rest.front());
      rest.remove_prefix(1);
      value |= std::uint64_t{byte & 0x7FU} << shift;
      if (byte < 0x80) return value;
    }
    throw DamagedCache();
  }
  /// The number of some things that follow, each of a byte or more.
  std::size_t count() {
    const std::uint64_t value = number();
    if (value > rest.size()) throw DamagedCache();
    return value;
  }
  std::string_view text() {
    const std::size_t size = count();
    const std::string_view value = rest.substr(0, size);
    rest.remove_prefix(size);
    return value;
  }
};

}  // namespace spacklint
