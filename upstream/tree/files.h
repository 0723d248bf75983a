#pragma once

#include <optional>
#include <span>

#include "upstream/tree/source_tree.h"

namespace spacklint::upstream {

/// A line of the sources.
struct Line {
  std::string path;
  /// Of some byte in it.
  std::size_t offset = 0;
};

/// A SourceTree with changes on top. It is cheap to copy.
class Files {
 public:
  /// With `has_additions`, resources or submodules fill folders that the tree lacks.
  Files(const SourceTree& tree, bool has_additions) : tree_(&tree), has_additions_(has_additions) {}

  bool has(std::string_view path) const;
  /// Whether it is certainly not there.
  bool lacks(std::string_view path) const;
  /// Null if there is no such file, or its text is not known.
  const std::string* text(std::string_view path) const;
  /// The names of the tree's files at any depth below `folder`.
  std::span<const std::string> below(std::string_view folder) const;
  bool has_additions() const { return has_additions_; }
  /// Whether the path itself is a symbolic link.
  bool is_link(std::string_view path) const {
    return tree_->links.contains(path) && !changes_.contains(path);
  }

  /// A resource may put single files among the tree's own, so none is certainly absent.
  void expect_loose_files() { has_loose_files_ = true; }

  void write(const std::string& path, std::string text) {
    changes_[path] = {true, std::move(text)};
  }
  void remove(const std::string& path) { changes_[path] = {false, std::nullopt}; }
  /// From now on, the file may be there with any text.
  void blur(const std::string& path) { changes_[path] = {true, std::nullopt}; }

 private:
  struct Change {
    bool is_there;
    std::optional<std::string> text;
  };

  const SourceTree* tree_;
  bool has_additions_;
  bool has_loose_files_ = false;
  std::map<std::string, Change, std::less<>> changes_;
};

}  // namespace spacklint::upstream
