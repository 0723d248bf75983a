#pragma once

#include <utility>

#include "lint/source/file_tree.h"
#include "lint/source/path.h"

namespace spacklint {

/// The files on disk, except that each spliced folder is read from another FileTree.
class SplicedTree final : public FileTree {
 public:
  void splice(std::string folder, const FileTree& tree) {
    parts_.emplace_back(std::move(folder), &tree);
  }

  FileKind kind(const std::string& path) const override { return tree_at(path).kind(path); }
  std::vector<DirectoryEntry> list(const std::string& directory) const override {
    return tree_at(directory).list(directory);
  }
  std::string read(const std::string& path, const std::string& boundary) const override {
    return tree_at(path).read(path, boundary);
  }
  std::uint64_t stamp(const std::string& path) const override { return tree_at(path).stamp(path); }

 private:
  const FileTree& tree_at(const std::string& path) const {
    for (const auto& [folder, tree] : parts_) {
      if (is_within(path, folder)) return *tree;
    }
    return disk_;
  }

  std::vector<std::pair<std::string, const FileTree*>> parts_;
  DiskTree disk_;
};

}  // namespace spacklint
