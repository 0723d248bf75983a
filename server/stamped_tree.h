#pragma once

#include <cstdint>
#include <map>
#include <mutex>
#include <string>

#include "lint/source/file_tree.h"

namespace spacklint::server {

/// A view of the disk that records each path it is asked about, and can tell later whether any of
/// them has changed.
class StampedTree final : public FileTree {
 public:
  FileKind kind(const std::string& path) const override;
  std::vector<DirectoryEntry> list(const std::string& directory) const override;
  std::string read(const std::string& path, const std::string& boundary) const override;
  std::uint64_t stamp(const std::string& path) const override {
    return noted(path, disk_.stamp(path));
  }
  std::uint64_t folder_stamp(const std::string& path) const override {
    return noted(path, disk_.folder_stamp(path));
  }

  bool has_changed() const;

 private:
  /// What was recorded of one path. If it has no stamp, as with a symbolic link or a file that has
  /// just been written, the digest of its content is recorded instead.
  struct Seen {
    std::uint64_t stamp = 0;
    std::uint64_t content = 0;
  };

  void note(const std::string& path) const;
  std::uint64_t noted(const std::string& path, std::uint64_t stamp) const;

  DiskTree disk_;
  mutable std::mutex mutex_;
  mutable std::map<std::string, Seen> seen_;
};

}  // namespace spacklint::server
