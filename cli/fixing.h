#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "lint/report/finding.h"
#include "lint/source/file_tree.h"

namespace spacklint {

/// Fixes made in memory, to be written or shown at the end.
class Fixer {
 public:
  Fixer(const FileTree& disk, bool unsafe_too)
      : disk_(disk), files_(&disk), unsafe_too_(unsafe_too) {}

  /// The files with the fixes so far.
  const FileTree& files() const { return files_; }
  std::size_t fixes_made() const { return fixes_made_; }
  bool has_changed(const std::string& path) const { return originals_.contains(path); }

  /// Makes the fixes of findings that come from `files()`, and returns whether there were any.
  /// A file that would no longer parse is left as it is, with a message.
  bool fix(const std::vector<Finding>& findings);

  std::string diff() const;
  /// Returns false if some file could not be written, after saying why.
  bool write() const;

 private:
  const FileTree& disk_;
  MemoryTree files_;
  bool unsafe_too_;
  std::map<std::string, std::string> originals_;
  std::set<std::string> refused_;
  std::size_t fixes_made_ = 0;
};

}  // namespace spacklint
