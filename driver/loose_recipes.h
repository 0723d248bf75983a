#pragma once

#include <string>
#include <vector>

#include "lint/repo/index.h"
#include "lint/repo/layout.h"

namespace spacklint {

/// The folders of recipes in a checkout that have no `repo.yaml`. No other repository and no
/// configuration sees them, but a script may copy them over the builtin ones, or make a repository
/// of them.
class LooseRecipes {
 public:
  LooseRecipes(const FileTree& files, const Discovery& found);

  /// Relative to the working directory.
  std::vector<std::string> folders;

  /// Those of their packages that may take the place of what `index` has, sorted.
  std::vector<std::string> rivals_in(const Index& index) const;

 private:
  std::vector<std::string> packages_;
};

}  // namespace spacklint
