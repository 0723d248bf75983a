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
/// The store knows nothing of what it holds. Every value must be enough to tell whether it is still
/// valid: it includes the digests of all the inputs that it was computed from, and its reader
/// compares those with the current digests. So any mix of old and new entries is right, two runs
/// may save at once without a lock, and any file may be removed at any time. Nothing is ever
/// invalidated; a stale value is replaced when it is computed again.
///
/// A table is split into several files, by the hash of the key. A run on one recipe reads few of
/// them, and a run after an edit writes few. One database file would need locks, which are
/// unreliable on the network file systems of clusters.
namespace spacklint {

/// A map from keys to byte strings that is kept between runs. Safe to use from several threads.
class Table {
 public:
  /// With an empty `folder`, the table lives only in memory.
  Table(const std::string& folder, std::string_view name);

  /// The value for `key`, if there is one. The view stays valid for as long as the table does, even
  /// after the value is replaced.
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
    /// Saves the shard to its file, and returns whether that file is new.
    bool write();
  };

  mutable std::array<Shard, 16> shards_;
};

/// The tables of one run. Safe to use from several threads.
class Store {
 public:
  /// With an empty `folder`, the tables live only in memory, and nothing is saved.
  explicit Store(std::string folder) : folder_(std::move(folder)) {}

  Table& table(std::string_view name);

  /// Makes `save` do nothing. Call it when an input file changed while the run was reading it.
  void distrust() { is_trusted_ = false; }
  /// Writes the cache files that have new values. A failure to write is ignored.
  void save(unsigned jobs);

 private:
  std::string folder_;
  std::mutex mutex_;
  StringMap<std::unique_ptr<Table>> tables_;
  std::atomic<bool> is_trusted_ = true;
};

/// How a workspace uses a store.
struct StoreAccess {
  /// Null if the workspace uses no store.
  std::shared_ptr<Store> store{};
  /// Whether the workspace may write to the store. It is false for an earlier state of the files,
  /// whose values must not replace those of the current state.
  bool updates = true;
};

/// A workspace's access to one table of the store. Without a store, reads find nothing and writes
/// are ignored.
class TableView {
 public:
  TableView() = default;
  TableView(const StoreAccess& access, std::string_view name)
      : table_(access.store != nullptr ? &access.store->table(name) : nullptr),
        updates_(table_ != nullptr && access.updates) {}

  explicit operator bool() const { return table_ != nullptr; }
  bool updates() const { return updates_; }

  /// Decodes the value for `key` with `read(ByteReader&)`, which returns an optional or a bool. The
  /// result is empty or false if there is no value, or if the value is damaged.
  template <typename Read>
  auto read(std::string_view key, Read read) const -> decltype(read(std::declval<ByteReader&>())) {
    const auto value = table_ != nullptr ? table_->find(key) : std::nullopt;
    try {
      ByteReader in{value.value_or("")};
      if (value) return read(in);
    } catch (const DamagedCache&) {
      // A damaged value counts as missing, so the caller computes it again and replaces it.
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
