#pragma once

#include <atomic>
#include <cstdint>
#include <string>
#include <vector>

#include "lint/base/memo.h"
#include "lint/source/file_tree.h"
#include "lint/store/store.h"

namespace spacklint {

/// The files below one repository's root, as one run sees them. The cache holds each file's digest
/// and each folder's listing, with the `FileTree::stamp` that it had then. While the stamp is
/// unchanged, one `stat` call replaces reading. Safe to use from several threads.
class RepositoryFiles {
 public:
  /// What is known of a file without its text.
  struct Look {
    /// The digest of the file's text, or of the reason why it cannot be read.
    std::uint64_t digest = 0;
    /// The file's `Mark` bits.
    std::uint8_t marks = 0;
  };

  struct Content {
    std::string text;
    /// Why the file could not be read. It is empty if reading succeeded.
    std::string error;
    std::uint64_t digest = 0;
  };

  RepositoryFiles(const FileTree& tree, std::string root, StoreAccess access);

  const FileTree& tree() const { return tree_; }
  /// Returns `path` without the repository's root, which is the file's key in the cache's tables.
  std::string_view key_of(std::string_view path) const;

  /// Returns the file's digest and marks. The first answer for a file is kept for the whole run.
  const Look& look_at(const std::string& path) const;
  /// Reads the file. If its content has changed since `look_at` first saw it, the run will not save
  /// its cache.
  Content read(const std::string& path) const;
  /// Gives the same answer as `FileTree::kind`, but reuses what is already known of the file.
  FileKind kind(const std::string& path) const;
  /// Lists a folder as `FileTree::list` does, from the cache if the folder is unchanged.
  std::vector<DirectoryEntry> list(const std::string& directory) const;
  /// Lists a folder once, and keeps the result. Use it only for the few folders that hold packages
  /// or modules.
  const std::vector<DirectoryEntry>& listing(const std::string& directory) const;

  /// Announces that every recipe will be read. `look_at` then keeps each text that it reads, so
  /// that `read` need not read the file again.
  void expect_reading_all() const { keeps_texts_ = true; }

 private:
  struct File {
    Once<std::uint64_t> stamp;
    Once<Look> look;
    std::atomic<bool> was_read = false;
    std::mutex mutex;
    std::optional<Content> unclaimed;
  };

  File& file_at(const std::string& path) const;
  std::uint64_t stamp_of(File& file, const std::string& path) const;
  const Look& look_at(File& file, const std::string& path, bool keeps_text) const;
  bool is_behind_link(const std::string& directory) const;
  Content read_now(const std::string& path) const;

  const FileTree& tree_;
  std::string root_;
  StoreAccess access_;
  TableView stored_;
  mutable std::atomic<bool> keeps_texts_ = false;
  mutable StringTable<File> files_;
  Memo<std::vector<DirectoryEntry>> listings_;
};

/// A listing as bytes, which are equal exactly if the listings are.
std::string encode_listing(const std::vector<DirectoryEntry>& entries);

}  // namespace spacklint
