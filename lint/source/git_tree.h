#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "lint/source/file_tree.h"
#include "lint/source/git.h"

namespace spacklint {

struct GitEntry {
  /// `OnDisk` is a folder whose content git does not hold, such as a submodule.
  enum class Kind : std::uint8_t { File, Link, OnDisk };
  Kind kind = Kind::File;
  std::string id;
  /// Whether the work tree has an identical file, which is far quicker to read than git's object.
  bool checked_out = false;
  /// Whether a sparse checkout leaves the file off the disk, though it is not deleted.
  bool is_left_out = false;
  /// The git repository that has the file's blob. If it is null, the GitTree's own repository is
  /// asked.
  const Git* holder = nullptr;

  static GitEntry of(std::string_view mode, std::string_view id);
};

/// Every file of a revision or of the index, by absolute path.
using GitListing = std::map<std::string, GitEntry>;

/// Files that git holds, at the paths they would have if checked out. Whatever lies outside the
/// work tree is read from disk.
class GitTree final : public FileTree {
 public:
  GitTree(const Git& git, GitListing listing) : git_(git), listing_(std::move(listing)) {}

  FileKind kind(const std::string& path) const override;
  std::vector<DirectoryEntry> list(const std::string& directory) const override;
  std::string read(const std::string& path, const std::string& boundary) const override;
  std::uint64_t stamp(const std::string& path) const override;

 private:
  /// Where a path leads, once links are followed.
  struct Resolved {
    std::string path;
    /// The kind of file at `path`. It is unset if git does not hold the path, so the disk must be
    /// asked.
    std::optional<FileKind> kind;
    const GitEntry* file = nullptr;
  };
  Resolved resolve(const std::string& path, int links_followed = 0) const;
  std::string content(const GitEntry& entry, std::size_t most_bytes) const;

  const Git& git_;
  GitListing listing_;
  DiskTree disk_;
};

GitListing listing_of_commit(const Git& git, const std::string& commit);

/// Whether `listing` has `path`, or something below it.
bool lists_within(const GitListing& listing, const std::string& path);

}  // namespace spacklint
