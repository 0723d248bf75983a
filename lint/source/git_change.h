#pragma once

#include <list>
#include <memory>
#include <string>
#include <vector>

#include "lint/source/submodules.h"

namespace spacklint {

/// Two states of a work tree, to be compared. Both have their files at the work tree's own paths,
/// so look them up by paths with no link above `Git::root()`.
class GitChange {
 public:
  /// Compares the files on disk, untracked ones included, with the merge base of `HEAD` and `ref`.
  /// A folder of `lookup_folders` in which git tracks nothing is read from disk in both states.
  /// Throws Error if the index has unresolved conflicts.
  static GitChange since(const Git& git, const std::string& ref,
                         const std::vector<std::string>& lookup_folders = {});
  /// Compares git's index with `HEAD`. A folder of `lookup_folders` in which git tracks nothing is
  /// read from disk in both states.
  static GitChange staged(const Git& git, const std::vector<std::string>& lookup_folders = {});
  /// Compares the disk with a state in which `folders` are as they were at `ref`. A folder whose
  /// checkout has no such commit is the same in both states. Throws Error if no checkout has it.
  static GitChange of_folders(const std::vector<std::string>& folders, const std::string& ref);
  /// Compares the disk with a state in which some files have other texts, which `earlier` gives by
  /// path.
  static GitChange of_texts(const std::map<std::string, std::string>& earlier);
  /// The files on disk, together with the files that a sparse checkout leaves out.
  static std::unique_ptr<FileTree> whole_work_tree(const Git& git,
                                                   const std::vector<std::string>& lookup_folders);

  const FileTree& before() const { return *before_; }
  const FileTree& after() const { return *after_; }
  /// The files of the commit that is being merged in, if this is a staged change during a merge.
  /// Otherwise it is null.
  const FileTree* merged() const { return merged_.get(); }
  /// The files that were added, edited or deleted, as sorted absolute paths. A rename is a deletion
  /// and an addition. A file that was changed and then changed back may be among them.
  const std::vector<std::string>& paths() const { return paths_; }
  /// The submodules that changed, but whose changed files cannot be determined.
  const std::vector<std::string>& unread() const { return submodules_.unread(); }

 private:
  static GitChange against(const Git& git, const std::string& base,
                           const std::vector<std::string>& lookup_folders);

  // The file trees below read from these members, which must therefore outlive them.
  Submodules submodules_;
  std::list<Git> gits_;
  std::vector<GitChange> parts_;

  std::unique_ptr<FileTree> before_;
  std::unique_ptr<FileTree> after_;
  std::unique_ptr<FileTree> merged_;
  std::vector<std::string> paths_;
};

/// The files of the commit `ref`. Throws Error, saying what to fetch, if this clone lacks it.
std::unique_ptr<FileTree> tree_of_commit(const Git& git, const std::string& ref,
                                         const std::vector<std::string>& lookup_folders = {});

}  // namespace spacklint
