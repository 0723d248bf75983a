#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace spacklint::upstream {

using Paths = std::set<std::string, std::less<>>;

/// What was learnt of one version's sources. Paths count from the folder that Spack builds in.
struct SourceTree {
  /// Of every file and link, sorted.
  std::vector<std::string> names;
  /// The files that describe a build, and those that were `asked` for.
  std::map<std::string, std::string, std::less<>> texts;
  /// Where each link leads; empty if that is outside the tree.
  std::map<std::string, std::string, std::less<>> links;
  /// The files that would be among `texts`, were they not past the limit.
  Paths too_large;
  /// How many entries of an archive were left out, since their names could not be decoded.
  std::size_t nameless = 0;
  Paths asked;

  /// These are for the cache. `decode` throws DamagedCache.
  std::string encode() const;
  static SourceTree decode(std::string_view bytes);
};

/// A SourceTree in the making, within the limits. Its members throw fetch::UnpackError past those.
class TreeBuilder {
 public:
  explicit TreeBuilder(Paths asked) { tree_.asked = std::move(asked); }

  /// Returns whether the file's text is wanted.
  bool add_file(const std::string& path, std::uint64_t size);
  void add_text(const std::string& path, std::string text);
  void add_nameless() { ++tree_.nameless; }
  /// `target` is as a symbolic link has it.
  void add_link(const std::string& path, std::string_view target);
  /// With `strips_top`, a single folder that holds all but hidden files becomes the root.
  SourceTree finish(bool strips_top) &&;

 private:
  SourceTree tree_;
  std::size_t kept_bytes_ = 0;
};

/// `path` from `folder`, without `.` and `..`. Empty if it is the root, and ".." if it leaves it.
std::string path_within(std::string_view folder, std::string_view path);
/// The folder, with its slash, that holds all but hidden files; empty if there is none.
std::string only_folder(const std::vector<std::string>& names);

/// Empty for a file at the root.
std::string_view folder_of(std::string_view path);

}  // namespace spacklint::upstream
