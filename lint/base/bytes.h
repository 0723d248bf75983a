#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include <algorithm>
#include <functional>
#include "lint/base/error.h"

/// The cache's binary encoding: a number is a varint, with seven bits in each byte, and a text is
/// its length followed by its bytes.
namespace spacklint {

/// Thrown when the bytes that are read from the cache are not what a ByteWriter wrote.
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

  /// Writes a digest as eight raw bytes. A varint would be longer, as a digest is rarely small.
  void digest(std::uint64_t value) {
    bytes.append(reinterpret_cast<const char*>(&value), sizeof(value));
  }
};

/// Decodes what a ByteWriter wrote. Every call throws DamagedCache rather than read past the end.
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
  /// Reads the length of a list or text. Each item takes at least one byte, so a length above the
  /// number of bytes left means that the cache is damaged.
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

  std::uint64_t digest() {
    std::uint64_t value = 0;
    if (rest.size() < sizeof(value)) throw DamagedCache();
    rest.remove_prefix(rest.copy(reinterpret_cast<char*>(&value), sizeof(value)));
    return value;
  }
};

/// A hash of `bytes`, which may differ between builds of the program. It is never 0, so that 0 can
/// stand for a digest that is not known.
inline std::uint64_t digest_of(std::string_view bytes) {
  return std::max<std::uint64_t>(std::hash<std::string_view>()(bytes), 1);
}

/// Combines two digests into one, which depends on their order. The result is 0, for unknown, if
/// either digest is 0.
inline std::uint64_t mixed(std::uint64_t first, std::uint64_t second) {
  const std::uint64_t both[] = {first, second};
  return first != 0 && second != 0 ? digest_of({reinterpret_cast<const char*>(both), sizeof(both)})
                                   : 0;
}

}  // namespace spacklint
