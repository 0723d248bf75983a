#pragma once

#include <map>
#include <string>
#include <vector>

#include "lint/base/limits.h"
#include "upstream/cmake/variables.h"
#include "upstream/metadata/need.h"

namespace spacklint::upstream::cmake {

/// The CMake files of a source tree, each parsed once.
class Project {
 public:
  /// `root` is the folder that CMake is pointed at.
  Project(const Files& tree, std::string folder) : files(tree), root(std::move(folder)) {}

  const Files& files;
  const std::string root;

  /// Null if the file's text is not known.
  const std::vector<Command>* script(const std::string& path);
  /// Whether the scripts have more words than the limit, so that some are cut short.
  bool is_cut_short() const { return room_ == 0; }
  /// The paths of the files with that name, anywhere in the tree.
  const std::vector<std::string>& files_named(std::string_view name);

 private:
  /// By their text, since any number of links may lead to one file.
  std::map<const std::string*, std::vector<Command>> scripts_;
  std::size_t room_ = limits::kCMakeWords;
  std::map<std::string_view, std::vector<std::string>> by_name_;
};

struct Configured {
  /// What the project certainly asks for.
  std::vector<Need> needs;
  /// A limit was reached, and nothing after that point was followed.
  bool ran_out = false;
};

/// Follows the project as CMake would on Linux, as far as its conditions can be decided.
Configured configure(Project& project, const Settings& settings);

}  // namespace spacklint::upstream::cmake
