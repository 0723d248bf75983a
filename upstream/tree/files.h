#pragma once

#include <optional>
#include <span>

#include "upstream/tree/source_tree.h"

namespace spacklint::upstream {

/// A line of the sources.
struct Line {
  std::string path;
  /// The offset in the file of some byte on the line.
  std::size_t offset = 0;
};

/// A SourceTree with changes on top. It is cheap to copy.
class Files {
 public:
  /// With `has_additions`, the recipe's resources or submodules may add folders that the tree
  /// lacks.
  Files(const SourceTree& tree, bool has_additions) : tree_(&tree), has_additions_(has_additions) {}

  bool has(std::string_view path) const;
  /// Whether the file is certainly absent. This is stronger than `!has(path)`, since a resource or
  /// a linked folder may supply it.
  bool lacks(std::string_view path) const;
  /// The file's text, or null if there is no such file or its text is not known.
  const std::string* text(std::string_view path) const;
  /// The names of the tree's files at any depth below `folder`.
  std::span<const std::string> below(std::string_view folder) const;
  bool has_additions() const { return has_additions_; }
  /// Whether the path itself is a symbolic link.
  bool is_link(std::string_view path) const {
    return tree_->links.contains(path) && !changes_.contains(path);
  }

  /// Records that a resource may put single files among the tree's own, so that no file is
  /// certainly absent.
  void expect_loose_files() { has_loose_files_ = true; }

  void write(const std::string& path, std::string text) {
    changes_[path] = {true, std::move(text)};
  }
  void remove(const std::string& path) { changes_[path] = {false, std::nullopt}; }
  /// Marks the file as present, with unknown text.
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
