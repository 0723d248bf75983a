#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "lint/base/invariant.h"
#include "lint/base/string_map.h"
#include "lint/base/strings.h"

namespace spacklint {

/// A hash map with open addressing, from names, pointers, numbers or pairs of those to small
/// values. Keys cannot be removed. small_vector.h says how much faster it is than a library's map.
template <typename Key, typename T>
class FlatMap {
 public:
  /// The value for `key`, or null if the map has no such key.
  const T* find(const Key& key) const {
    if (cells_.empty()) return nullptr;
    const Cell& cell = cells_[position_of(key, tag_of(key))];
    return cell.tag != 0 ? &cell.value : nullptr;
  }

  /// The value for `key`, which is added if it is missing. The reference is valid until the next
  /// key is added.
  T& operator[](const Key& key) {
    if (size_ == room_) reserve(4 * size_ + 8);
    const std::uint32_t tag = tag_of(key);
    Cell& cell = cells_[position_of(key, tag)];
    if (cell.tag == 0) {
      cell.key = key;
      cell.tag = tag;
      ++size_;
    }
    return cell.value;
  }

  std::size_t size() const { return size_; }

  [[gnu::noinline]] void reserve(std::size_t count) {
    if (count <= room_) return;
    const std::size_t cells = std::bit_ceil(count + count / 2 + 1);
    room_ = cells * 2 / 3;
    mask_ = cells - 1;
    // Some cell must stay empty, because the search for a missing key ends only at an empty cell.
    SPACKLINT_ASSERT(size_ < room_ && room_ < cells);
    for (Cell& old : std::exchange(cells_, std::vector<Cell>(cells))) {
      if (old.tag != 0) cells_[position_of(old.key, old.tag)] = std::move(old);
    }
    // Checks that no key's text has changed since it was added. Such a key would be lost, or would
    // replace another.
    SPACKLINT_SLOW_ASSERT(
        size_ == static_cast<std::size_t>(std::ranges::count_if(cells_, [](const Cell& cell) {
          return cell.tag != 0 && cell.tag == tag_of(cell.key);
        })));
  }

 private:
  struct Cell {
    Key key{};
    /// Part of the key's hash, or 0 if the cell is empty.
    std::uint32_t tag = 0;
    T value{};
  };

  template <typename Part>
  static std::uint64_t bits_of(const Part& part) {
    if constexpr (std::is_same_v<Part, std::string_view>) {
      return hash_of(part);
    } else if constexpr (std::is_pointer_v<Part>) {
      return reinterpret_cast<std::uintptr_t>(part);
    } else if constexpr (std::is_scalar_v<Part>) {
      return static_cast<std::uint64_t>(part);
    } else {
      return bits_of(part.first) * kHashFactor + bits_of(part.second);
    }
  }

  static std::uint32_t tag_of(const Key& key) { return bits_of(key) * kHashFactor >> 32U | 1U; }

  std::size_t position_of(const Key& key, std::uint32_t tag) const {
    SPACKLINT_SLOW_ASSERT(size_ <= room_ && cells_.size() == mask_ + 1);
    for (std::size_t at = tag >> 1U;; ++at) {
      const Cell& cell = cells_[at &= mask_];
      if (cell.tag == 0 || (cell.tag == tag && cell.key == key)) return at;
    }
  }

  /// The number of cells is a power of two.
  std::vector<Cell> cells_;
  std::size_t mask_ = 0;
  std::size_t size_ = 0;
  std::size_t room_ = 0;
};

/// A FlatMap whose keys are names. It does not copy the names, so they must outlive it.
template <typename T>
using NameTable = FlatMap<std::string_view, T>;

}  // namespace spacklint
