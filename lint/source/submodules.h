#pragma once

#include <list>
#include <string>
#include <vector>

#include "lint/source/git_tree.h"

namespace spacklint {

/// Puts the files of submodules into listings, where they are not simply those on disk.
class Submodules {
 public:
  /// Lists each submodule that differs between two states, and adds the files that differ to
  /// `changed`. With a null `after`, the later state is the disk.
  void expand(GitListing& before, GitListing* after, std::vector<std::string>& changed);

  /// Those that differ, but whose commits are not at hand.
  const std::vector<std::string>& unread() const { return unread_; }

 private:
  void expand_one(const std::string& folder, GitListing& before, GitListing* after,
                  std::vector<std::string>& changed);

  std::list<Git> gits_;
  std::vector<std::string> unread_;
};

}  // namespace spacklint
