#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

namespace spacklint::upstream {

using Paths = std::set<std::string, std::less<>>;

/// The file names and selected texts of one version's sources. Paths are relative to the folder
/// that Spack builds in.
struct SourceTree {
  /// The paths of all files and links, sorted.
  std::vector<std::string> names;
  /// The texts of the files that the build-system readers want (see wanted.h), and of those in
  /// `asked`.
  std::map<std::string, std::string, std::less<>> texts;
  /// Where each symbolic link leads; empty if that is outside the tree.
  std::map<std::string, std::string, std::less<>> links;
  /// The files that are missing from `texts` only because they exceed the size limit.
  Paths too_large;
  /// How many entries of an archive were left out, since their names could not be decoded.
  std::size_t nameless = 0;
  Paths asked;

  /// Converts the tree to bytes for the cache.
  std::string encode() const;
  /// Rebuilds a tree from the bytes that `encode` gave. Throws `DamagedCache` on bad input.
  static SourceTree decode(std::string_view bytes);
};

/// Builds a `SourceTree` entry by entry. Its methods throw `fetch::UnpackError` when a limit is
/// exceeded.
class TreeBuilder {
 public:
  explicit TreeBuilder(Paths asked) { tree_.asked = std::move(asked); }

  /// Adds a file. `read` is called only if the file's text is wanted, and returns nothing if the
  /// text is unavailable.
  void add_file(const std::string& path, std::uint64_t size,
                const std::function<std::optional<std::string>()>& read);
  /// Adds a folder, or any other entry that is neither a file nor a link.
  void add_folder(const std::string& path);
  /// Adds a hard link to `twin` as a separate copy, since GNU patch replaces a file and so leaves
  /// its other names unchanged.
  void add_twin(const std::string& path, const std::string& twin);
  void add_nameless() {
    add_name("");
    ++tree_.nameless;
  }
  /// Adds a symbolic link. `target` is the link's text, which is relative to the link's folder
  /// unless it is absolute.
  void add_link(const std::string& path, std::string_view target);
  /// Returns the tree. With `strips_top`, if a single folder holds everything except hidden files,
  /// that folder becomes the root.
  SourceTree finish(bool strips_top) &&;

 private:
  /// A file's depth, size and path. If not all `Wanted::Perhaps` files fit, those of the lowest
  /// rank are kept, so the archive's order does not matter.
  using Rank = std::tuple<std::ptrdiff_t, std::uint64_t, std::string>;

  void add_name(const std::string& path);
  void keep(std::size_t bytes);

  SourceTree tree_;
  Paths top_folders_;
  std::size_t entries_ = 0;
  std::size_t kept_bytes_ = 0;
  /// The size of each `Wanted::Perhaps` file that is kept.
  std::map<Rank, std::size_t> side_files_;
  /// The sum of the sizes in `side_files_`.
  std::size_t side_bytes_ = 0;
  std::optional<Rank> first_dropped_;
};

/// Joins `path` to `folder`, and resolves `.` and `..`. The result is empty for the root of the
/// tree, and ".." for a path that leaves the tree.
std::string path_within(std::string_view folder, std::string_view path);
/// The single top folder that holds everything except hidden files, with a trailing slash. Empty if
/// there is no such folder.
std::string only_folder(const std::vector<std::string>& names);

/// The folder part of `path`, which is empty for a file at the root.
std::string_view folder_of(std::string_view path);

}  // namespace spacklint::upstream
