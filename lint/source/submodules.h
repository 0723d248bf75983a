#pragma once

#include <list>
#include <string>
#include <vector>

#include "lint/source/git_tree.h"

namespace spacklint {

/// Replaces a submodule's entry in a GitListing by the submodule's files, where those differ from
/// the files on disk.
class Submodules {
 public:
  /// Replaces each submodule that differs between the two listings by its files, and adds the files
  /// that differ to `changed`. With a null `after`, the later state is the disk.
  void expand(GitListing& before, GitListing* after, std::vector<std::string>& changed);

  /// The submodules that differ between the two states, but whose commits are not available
  /// locally.
  const std::vector<std::string>& unread() const { return unread_; }

 private:
  void expand_one(const std::string& folder, GitListing& before, GitListing* after,
                  std::vector<std::string>& changed);

  std::list<Git> gits_;
  std::vector<std::string> unread_;
};

}  // namespace spacklint
