#pragma once

#include <array>
#include <atomic>
#include <deque>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>

#include "lint/base/bytes.h"
#include "lint/base/flat_map.h"
#include "lint/base/memo.h"
#include "lint/store/cache_file.h"

/// What spacklint keeps between runs: tables of byte strings in the cache folder.
///
/// The store knows nothing of what it holds. What must hold is that every value can be judged by
/// itself: it names the digests of all that it was computed from, and its reader compares those
/// with today's. So any mix of old and new entries is right, two runs may save at once without a
/// lock, and any file may be removed at any time. Nothing is ever invalidated; a value that no
/// longer holds is replaced when it is computed again.
///
/// A table lies in several files, by the hash of the key. A run on one recipe reads few of them,
/// and a run after an edit writes few. One database file would need locks, which the network file
/// systems of clusters do not keep well.
namespace spacklint {

/// Safe to use from several threads.
class Table {
 public:
  /// With an empty `folder`, the table lives only in memory.
  Table(const std::string& folder, std::string_view name);

  /// The value stays valid for as long as the table does, also after it is replaced.
  std::optional<std::string_view> find(std::string_view key) const;
  void put(std::string_view key, std::string value);

 private:
  friend class Store;

  struct Saved {
    std::string bytes;
    NameTable<std::string_view> values;
  };

  struct Shard {
    std::optional<CacheFile> file;
    Once<std::unique_ptr<Saved>> saved;
    std::mutex mutex;
    std::deque<std::string> added_bytes;
    NameTable<std::string_view> added;
    std::atomic<bool> has_added = false;
    bool is_dirty = false;

    const Saved& read();
    /// Returns whether that added a file.
    bool write();
  };

  mutable std::array<Shard, 16> shards_;
};

/// The tables of one run. Safe to use from several threads.
class Store {
 public:
  /// With an empty `folder`, nothing outlives the run.
  explicit Store(std::string folder) : folder_(std::move(folder)) {}

  Table& table(std::string_view name);

  /// Keeps this run from saving. That is for a file that changed while the run was reading it.
  void distrust() { is_trusted_ = false; }
  /// Writes the files that have new values. Nothing here fails.
  void save(unsigned jobs);

 private:
  std::string folder_;
  std::mutex mutex_;
  StringMap<std::unique_ptr<Table>> tables_;
  std::atomic<bool> is_trusted_ = true;
};

/// How a workspace uses a store.
struct StoreAccess {
  /// Null for none.
  std::shared_ptr<Store> store{};
  /// False for an earlier state of the files, whose values must not replace those of the present.
  bool updates = true;
};

/// One table as a workspace sees it. Without a store it is empty and stays so.
class TableView {
 public:
  TableView() = default;
  TableView(const StoreAccess& access, std::string_view name)
      : table_(access.store != nullptr ? &access.store->table(name) : nullptr),
        updates_(table_ != nullptr && access.updates) {}

  explicit operator bool() const { return table_ != nullptr; }
  bool updates() const { return updates_; }

  /// What `read(ByteReader&)` makes of the value, as an optional or a bool. It is empty or false if
  /// there is no value, or if the value is damaged.
  template <typename Read>
  auto read(std::string_view key, Read read) const -> decltype(read(std::declval<ByteReader&>())) {
    const auto value = table_ != nullptr ? table_->find(key) : std::nullopt;
    try {
      ByteReader in{value.value_or("")};
      if (value) return read(in);
    } catch (const DamagedCache&) {
      // The value is computed afresh, and replaced.
    }
    return {};
  }

  void put(std::string_view key, std::string value) const {
    if (updates_) table_->put(key, std::move(value));
  }

 private:
  Table* table_ = nullptr;
  bool updates_ = false;
};

}  // namespace spacklint
