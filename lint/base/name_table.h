#pragma once

#include <bit>
#include <string_view>
#include <utility>
#include <vector>

#include "lint/base/string_map.h"

namespace spacklint {

/// A map in one array, from names that outlive it to small values. It only grows.
template <typename T>
class NameTable {
 public:
  /// Null if there is none.
  const T* find(std::string_view name) const {
    if (cells_.empty()) return nullptr;
    const Cell& cell = cells_[position_of(name, tag_of(name))];
    return cell.tag != 0 ? &cell.value : nullptr;
  }

  /// The reference holds until the next name is added.
  T& operator[](std::string_view name) {
    if (2 * size_ >= cells_.size()) reserve(2 * size_ + 8);
    const std::size_t tag = tag_of(name);
    Cell& cell = cells_[position_of(name, tag)];
    if (cell.tag == 0) {
      cell = {tag, name};
      ++size_;
    }
    return cell.value;
  }

  void reserve(std::size_t count) {
    for (Cell& old : std::exchange(cells_, std::vector<Cell>(std::bit_ceil(2 * count)))) {
      if (old.tag != 0) cells_[position_of(old.name, old.tag)] = std::move(old);
    }
  }

 private:
  struct Cell {
    /// 0 in an empty cell.
    std::size_t tag = 0;
    std::string_view name;
    T value{};
  };

  static std::size_t tag_of(std::string_view name) { return hash_of(name) << 1U | 1U; }

  std::size_t position_of(std::string_view name, std::size_t tag) const {
    for (std::size_t at = tag >> 1U;; ++at) {
      const Cell& cell = cells_[at &= cells_.size() - 1];
      if (cell.tag == 0 || (cell.tag == tag && cell.name == name)) return at;
    }
  }

  /// Their number is a power of two.
  std::vector<Cell> cells_;
  std::size_t size_ = 0;
};

}  // namespace spacklint
