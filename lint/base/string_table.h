#pragma once

#include <atomic>
#include <bit>
#include <forward_list>
#include <functional>
#include <list>
#include <memory_resource>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include "lint/base/invariant.h"
#include "lint/base/string_map.h"
#include "lint/base/strings.h"

namespace spacklint {

/// A map from strings that only grows, and whose values never move. Safe to use from several
/// threads. A run looks up millions of names and specs, so a look-up takes no lock.
template <typename T>
class StringTable {
 public:
  /// The value for `key`, or null if the table has no such key.
  T* find(std::string_view key) const {
    Entry* found = find(key, hash_of(key));
    return found != nullptr ? &found->value : nullptr;
  }

  /// The value for `key`. A missing value is made by `make()`, under a lock that blocks other
  /// additions.
  template <typename Make>
  T& find_or_add(std::string_view key, Make make) {
    const std::size_t hash = hash_of(key);
    if (Entry* found = find(key, hash)) return found->value;
    const std::lock_guard lock(mutex_);
    if (Entry* found = find(key, hash)) return found->value;
    if (generations_.empty() || 3 * size_ >= 2 * generations_.back().size()) grow();
    auto* kept = static_cast<char*>(memory_.allocate(key.size(), 1));
    Entry& added = entries_.emplace_front(std::string_view(kept, key.copy(kept, key.size())), make);
    ++size_;
    // Some cell must stay empty, because the search for a missing key ends only at an empty cell.
    SPACKLINT_ASSERT(size_ < generations_.back().size());
    put(generations_.back(), hash, &added);
    SPACKLINT_SLOW_ASSERT(find(key, hash) == &added);
    return added.value;
  }

 private:
  struct Entry {
    template <typename Make>
    Entry(std::string_view name, Make make) : key(name), value(make()) {}

    std::string_view key;
    T value;
  };

  struct Cell {
    /// The key's hash. It is written before `entry`, so a thread that sees the entry also sees the
    /// hash.
    std::size_t hash = 0;
    std::atomic<Entry*> entry = nullptr;
  };
  /// The cells of the hash table. Their number is a power of two.
  using Cells = std::vector<Cell>;

  Entry* find(std::string_view key, std::size_t hash) const {
    const Cells* cells = current_;
    for (std::size_t at = hash; cells != nullptr; ++at) {
      const Cell& cell = (*cells)[at & (cells->size() - 1)];
      Entry* entry = cell.entry;
      if (entry == nullptr || (cell.hash == hash && entry->key == key)) return entry;
    }
    return nullptr;
  }

  static void put(Cells& cells, std::size_t hash, Entry* entry) {
    SPACKLINT_SLOW_ASSERT(std::has_single_bit(cells.size()) && hash == hash_of(entry->key));
    std::size_t at = hash & (cells.size() - 1);
    while (cells[at].entry != nullptr) at = (at + 1) & (cells.size() - 1);
    cells[at].hash = hash;
    cells[at].entry.store(entry, std::memory_order_release);
  }

  void grow() {
    const Cells* old = current_;
    Cells& cells = generations_.emplace_back(old != nullptr ? 2 * old->size() : 8);
    for (std::size_t i = 0; old != nullptr && i < old->size(); ++i) {
      if (Entry* entry = (*old)[i].entry) put(cells, (*old)[i].hash, entry);
    }
    current_ = &cells;
  }

  std::atomic<const Cells*> current_ = nullptr;
  std::mutex mutex_;
  /// Every array of cells that the table has had. The outgrown arrays are kept, since another
  /// thread may still be reading them.
  std::list<Cells> generations_;
  /// The arena for keys and entries, in which each entry lies just after its key.
  std::pmr::monotonic_buffer_resource memory_;
  std::pmr::forward_list<Entry> entries_{&memory_};
  std::size_t size_ = 0;
};

}  // namespace spacklint
