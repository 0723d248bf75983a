#pragma once

#include <memory>
#include <optional>
#include <string>

#include "cli/options.h"
#include "lint/source/git_change.h"

namespace spacklint {

/// Replaces each path that has links with its real one.
void take_out_links(std::vector<std::string>& paths);

/// The files that a command reads, and the earlier state that it compares findings with, if any.
class Scene {
 public:
  /// `repo_since` is empty, or the earlier commit of the repositories to look up. With
  /// `fills_sparse`, what a sparse checkout leaves out is read from git. If anything is compared,
  /// the paths in `options` lose their links, since git knows files by their real paths. Throws
  /// Error.
  Scene(CommonOptions& options, const std::string& repo_since, bool fills_sparse);

  /// Null if nothing is compared.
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
  /// For a sparse checkout.
  std::unique_ptr<FileTree> whole_;
};

}  // namespace spacklint
