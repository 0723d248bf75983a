#pragma once

#include <memory>
#include <optional>
#include <string>

#include "cli/revisions.h"

namespace spacklint {

/// The files that a command reads, and the earlier state that it compares findings with, if any.
class Scene {
 public:
  /// `repo_since` is empty, or the earlier commit of the repositories to look up. With
  /// `fills_sparse`, what a sparse checkout leaves out is read from git. Throws Error.
  Scene(CommonOptions& options, const std::string& repo_since, bool fills_sparse);

  /// Null if nothing is compared.
  const GitChange* change() const;
  const FileTree& files() const;

 private:
  DiskTree disk_;
  std::unique_ptr<Revisions> revisions_;
  std::optional<GitChange> upgrade_;
  /// For a sparse checkout.
  std::optional<Git> git_;
  std::unique_ptr<FileTree> whole_;
};

}  // namespace spacklint
