#pragma once

#include <memory>
#include <string>
#include <vector>

#include "lint/source/git_tree.h"

namespace spacklint {

/// Two states of a work tree, to be compared. Both have their files at the work tree's own paths,
/// so look them up by paths with no link above `Git::root()`.
class GitChange {
 public:
  /// The files on disk, untracked ones included, against the merge base of `HEAD` and `ref`.
  /// Those of `lookup_folders` of which git tracks nothing are read from disk in both states.
  static GitChange since(const Git& git, const std::string& ref,
                         const std::vector<std::string>& lookup_folders = {});
  /// Git's index against `HEAD`. Throws Error if the index has unresolved conflicts.
  static GitChange staged(const Git& git, const std::vector<std::string>& lookup_folders = {});

  const FileTree& before() const { return *before_; }
  const FileTree& after() const { return *after_; }
  /// While a staged merge is under way, the commit that is being merged in; else null.
  const FileTree* merged() const { return merged_.get(); }
  /// The files that were added, edited or deleted, as sorted absolute paths. A rename is a deletion
  /// and an addition. A file that was changed and then changed back may be among them.
  const std::vector<std::string>& paths() const { return paths_; }

 private:
  std::unique_ptr<FileTree> before_;
  std::unique_ptr<FileTree> after_;
  std::unique_ptr<FileTree> merged_;
  std::vector<std::string> paths_;
};

/// The files of the commit `ref`. Throws Error, saying what to fetch, if this clone lacks it.
std::unique_ptr<FileTree> tree_of_commit(const Git& git, const std::string& ref,
                                         const std::vector<std::string>& lookup_folders = {});

}  // namespace spacklint
