#pragma once

#include <atomic>
#include <cstdint>
#include <string>
#include <vector>

#include "lint/base/memo.h"
#include "lint/source/file_tree.h"
#include "lint/store/store.h"

namespace spacklint {

/// The files below one repository's root, as one run sees them. The store has the digest of each
/// file and the names in each folder, with the stamp that the file or folder had then. While the
/// stamp is the same, one `stat` call takes the place of reading. Safe to use from several threads.
class RepositoryFiles {
 public:
  /// What is known of a file without its text.
  struct Look {
    /// The digest of the file's text, or of the reason why it cannot be read.
    std::uint64_t digest = 0;
    /// Its `Mark`s.
    std::uint8_t marks = 0;
  };

  struct Content {
    std::string text;
    /// Why the text is empty, if the file could not be read.
    std::string error;
    std::uint64_t digest = 0;
  };

  RepositoryFiles(const FileTree& tree, std::string root, StoreAccess access);

  const FileTree& tree() const { return tree_; }
  /// `path` from the root on, which is its key in a table of this repository.
  std::string_view key_of(std::string_view path) const;

  /// The first look at a file counts for the whole run.
  const Look& look_at(const std::string& path) const;
  /// If the content is not that of the first look, the run will not save its store.
  Content read(const std::string& path) const;
  /// As `FileTree::kind`.
  FileKind kind(const std::string& path) const;
  /// As `FileTree::list`.
  std::vector<DirectoryEntry> list(const std::string& directory) const;
  /// The same, listed only once. That is for the few folders that hold packages or modules.
  const std::vector<DirectoryEntry>& listing(const std::string& directory) const;

  /// Says that each recipe will be read, so that `look_at` keeps what it had to read until then.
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
