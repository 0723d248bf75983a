#pragma once

#include <string>
#include <vector>

#include "lint/repo/index.h"
#include "lint/repo/layout.h"

namespace spacklint {

/// Whether a folder of recipes without a `repo.yaml` lies at the top of a repository, beside the
/// folder of its packages. Sites keep retired recipes so, under names such as `deprecated`.
bool is_set_aside(const FileTree& files, const std::string& folder);

/// The folders of recipes in a checkout that have no `repo.yaml`. No other repository and no
/// configuration sees them, but a script may copy them over the builtin ones, or make a repository
/// of them.
class LooseRecipes {
 public:
  LooseRecipes(const FileTree& files, const Discovery& found);

  /// The folders that hold such recipes without a `repo.yaml`, relative to the working directory.
  std::vector<std::string> folders;

  /// The sorted names of the loose recipes that may override or add to the packages of `index`.
  std::vector<std::string> rivals_in(const Index& index) const;

 private:
  std::vector<std::string> packages_;
};

}  // namespace spacklint
