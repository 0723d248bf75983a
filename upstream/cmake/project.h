#pragma once

#include <map>
#include <string>
#include <unordered_set>
#include <vector>

#include <functional>
#include <set>
#include "lint/base/limits.h"
#include "lint/base/regex.h"
#include "upstream/cmake/script.h"
#include "upstream/metadata/need.h"

namespace spacklint::upstream::cmake {

/// The CMake files of a source tree, each parsed once.
class Project {
 public:
  /// `folder` is the source folder that CMake is given, with the top CMakeLists.txt.
  Project(const Files& tree, std::string folder) : files(tree), root(std::move(folder)) {}

  const Files& files;
  const std::string root;
  /// Tells whether the recipe may change a line in a way that `files` does not show. If the
  /// function is unset, no line is changed.
  std::function<bool(const Line&)> may_change;
  /// For each part of the project that was not read, keyed by the reason and the part's name, the
  /// wording of the first note about it. Later configurations reuse that wording, so that each part
  /// gets one note.
  std::map<std::pair<std::string_view, std::string>, std::string> said_unread;

  /// The parsed commands of the file at `path`, or null if its text is not known.
  const std::vector<Command>* script(const std::string& path);
  /// Whether the scripts have more words in all than the limit, so that some were parsed only in
  /// part.
  bool is_cut_short() const { return room_ == 0; }
  /// Whether `may_change` holds for a line of the command, which is from the file at `path`.
  bool is_in_doubt(const std::string& path, const Command& command) const;
  /// The paths of the `.cmake` files with that name, anywhere in the tree.
  const std::vector<std::string>& files_named(std::string_view name);

  /// The options that any file declares with a literal name, under any condition.
  const std::map<std::string_view, Line>& options();
  /// Whether some file sets a variable of that name.
  bool sets(std::string_view name);
  /// Whether some file makes a target of that name.
  bool makes(std::string_view target);

  /// One of CMake's regular expressions, compiled. Null if it is faulty, or past a limit.
  const Regex* regex(const std::string& pattern);

 private:
  void survey();

  /// The parsed files, keyed by the address of their text, since many symbolic links may lead to
  /// one file.
  std::map<const std::string*, std::vector<Command>> scripts_;
  std::size_t room_ = limits::kCMakeWords;
  std::map<std::string_view, std::vector<std::string>> by_name_;
  bool has_names_ = false;
  bool is_surveyed_ = false;
  std::map<std::string_view, Line> options_;
  std::unordered_set<std::string_view> set_names_;
  std::unordered_set<std::string_view> targets_;
  std::map<std::string, Regex> regexes_;
};

struct Configured {
  /// What the project asks for, in any branch that it may take.
  std::vector<Need> needs;
  /// Each entry is a need for pkg-config and the name of a package. The need is certain if that
  /// package installs no CMake config file.
  std::vector<std::pair<Need, std::string>> fallbacks;
  /// The commands that CMake 4 refuses, each with whether CMAKE_POLICY_VERSION_MINIMUM mends it.
  std::vector<std::pair<Line, bool>> outdated;
  /// For each package that has a find module in the project, the libraries that this looks for.
  std::map<std::string, std::set<std::string>> parts;
  std::vector<Option> options;
  std::vector<std::pair<std::string, std::string>> unread;
  /// The `CMAKE_*` cache entries that the project read. No other `CMAKE_*` setting had an effect on
  /// the result.
  std::set<std::string> standard_reads;
  /// A limit was reached, and nothing after that point was followed.
  bool ran_out = false;
  /// The work that this configuration took, in the units of `limits::kCMakeBytes`.
  std::size_t work = 0;
};

/// The version of CMake that Spack prefers.
inline constexpr std::string_view kPreferredCMake = "3.31.11";

/// Interprets the project as that version of CMake would on Linux. A need is certain if no
/// successful run can do without it. A name in `settings` may have unknown parts, marked by
/// `kHole`.
Configured configure(Project& project, const Settings& settings,
                     std::string_view version = kPreferredCMake);

}  // namespace spacklint::upstream::cmake
