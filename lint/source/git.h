#pragma once

#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "lint/base/process.h"

namespace spacklint {

/// A git work tree, read through the `git` program. Nothing in it is ever changed.
/// Safe to use from several threads.
class Git {
 public:
  /// The work tree that holds `path`. Throws Error if there is none.
  explicit Git(const std::string& path);

  /// The top folder of the work tree, with no symbolic link in the path.
  const std::string& root() const { return root_; }

  /// The standard output of a git command. Throws Error, with git's message, if it fails.
  std::string output(const std::vector<std::string>& arguments) const;

  /// The id of the commit that `name` stands for, if any.
  std::optional<std::string> find_commit(const std::string& name) const;
  /// The id of the commit that `name` stands for. If there is none, it throws an Error that says
  /// what to fetch.
  std::string commit(const std::string& name) const;
  /// The merge base of `ref` and `HEAD`, where a merge that is under way counts as part of `HEAD`.
  /// Throws an Error that says what to fetch if this clone lacks the history.
  std::string merge_base(const std::string& ref) const;

  /// The id of git's empty tree, which can stand for a commit with no files.
  std::string empty_tree() const;
  /// The absolute paths of the files that differ between two commits. An empty `to` is the work
  /// tree, with its untracked files.
  std::vector<std::string> differing_files(const std::string& from, const std::string& to) const;
  /// Whether git is told to ignore the path.
  bool ignores(const std::string& path) const;

  /// The content of a blob. Throws ReadError if it is larger than `most_bytes`, Error if it is
  /// missing.
  std::string blob(const std::string& id, std::size_t most_bytes) const;

 private:
  Invocation invocation(const std::vector<std::string>& arguments) const;

  std::string root_;
  bool shallow_ = false;
  bool inherits_index_ = false;
  mutable std::mutex blobs_mutex_;
  mutable std::unique_ptr<Coprocess> blobs_;
};

/// Splits the output of a git command that was run with `-z` into its NUL-terminated records.
std::vector<std::string_view> records(std::string_view output);

}  // namespace spacklint
