#pragma once

#include <cstdint>
#include <map>
#include <mutex>
#include <string>

#include "lint/source/file_tree.h"

namespace spacklint::server {

/// The disk, which can tell afterwards whether anything that was looked at has changed.
class StampedTree final : public FileTree {
 public:
  FileKind kind(const std::string& path) const override;
  std::vector<DirectoryEntry> list(const std::string& directory) const override;
  std::string read(const std::string& path, const std::string& boundary) const override;

  bool has_changed() const;

 private:
  void note(const std::string& path) const;

  DiskTree disk_;
  mutable std::mutex mutex_;
  mutable std::map<std::string, std::uint64_t> stamps_;
};

}  // namespace spacklint::server
