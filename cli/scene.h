#pragma once

#include <memory>
#include <optional>
#include <string>

#include "cli/options.h"
#include "lint/source/git_change.h"

namespace spacklint {

/// Replaces each path that goes through a symbolic link with its real path.
void take_out_links(std::vector<std::string>& paths);

/// The files that a command reads, and the earlier state that it compares findings with, if any.
class Scene {
 public:
  /// `repo_since` is the revision given to `--repo-since`, or empty. With `fills_sparse`, the files
  /// that a sparse checkout leaves out are read from git. If two states are compared, the symbolic
  /// links in the paths of `options` are resolved, since git knows files by their real paths.
  /// Throws Error.
  Scene(CommonOptions& options, const std::string& repo_since, bool fills_sparse);

  /// The change that --since, --staged or --repo-since compares; null if none of them was given.
  const GitChange* change() const { return change_ ? &*change_ : nullptr; }
  const FileTree& files() const {
    if (change_) return change_->after();
    if (whole_) return *whole_;
    return disk_;
  }

 private:
  DiskTree disk_;
  std::optional<Git> git_;
  std::optional<GitChange> change_;
  /// For a sparse checkout, the work tree together with the files that the checkout leaves out.
  std::unique_ptr<FileTree> whole_;
};

}  // namespace spacklint
