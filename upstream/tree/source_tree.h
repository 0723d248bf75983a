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

/// What was learnt of one version's sources. Paths count from the folder that Spack builds in.
struct SourceTree {
  /// Of every file and link, sorted.
  std::vector<std::string> names;
  /// The files that readers want (see wanted.h), and those that were `asked` for.
  std::map<std::string, std::string, std::less<>> texts;
  /// Where each symbolic link leads; empty if that is outside the tree.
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

  /// `read` is called if the file's text is wanted, and gives nothing if that cannot be had.
  void add_file(const std::string& path, std::uint64_t size,
                const std::function<std::optional<std::string>()>& read);
  /// Also for an entry that is neither a file nor a link.
  void add_folder(const std::string& path);
  /// A hard link is a file of its own, since GNU patch replaces a file rather than write to it.
  void add_twin(const std::string& path, const std::string& twin);
  void add_nameless() {
    add_name("");
    ++tree_.nameless;
  }
  /// `target` is as a symbolic link has it.
  void add_link(const std::string& path, std::string_view target);
  /// With `strips_top`, a single folder that holds all but hidden files becomes the root.
  SourceTree finish(bool strips_top) &&;

 private:
  /// Depth, size and path. Where room is short, the files that a build only may read are kept in
  /// this order, whichever order the archive has.
  using Rank = std::tuple<std::ptrdiff_t, std::uint64_t, std::string>;

  void add_name(const std::string& path);
  void keep(std::size_t bytes);

  SourceTree tree_;
  Paths top_folders_;
  std::size_t entries_ = 0;
  std::size_t kept_bytes_ = 0;
  /// The size of each such file that is kept, and their sum.
  std::map<Rank, std::size_t> side_files_;
  std::size_t side_bytes_ = 0;
  std::optional<Rank> first_dropped_;
};

/// `path` from `folder`, without `.` and `..`. Empty if it is the root, and ".." if it leaves it.
std::string path_within(std::string_view folder, std::string_view path);
/// The folder, with its slash, that holds all but hidden files; empty if there is none.
std::string only_folder(const std::vector<std::string>& names);

/// Empty for a file at the root.
std::string_view folder_of(std::string_view path);

}  // namespace spacklint::upstream
