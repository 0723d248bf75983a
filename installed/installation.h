#pragma once

#include "installed/build_log.h"
#include "installed/contents.h"
#include "installed/linkage.h"

namespace spacklint::installed {

/// One installed package, together with its spec and its recipe. The rules in rules/prefix/ check
/// this evidence.
class Installation : public BuiltRecipe {
 public:
  /// Reads the prefix at `folder`. Throws Error if it has too many files or too deeply nested
  /// folders.
  Installation(std::string folder, const BuiltRecipe& built, const LibrarySearch& libraries);
  Installation(const Installation&) = delete;

  const std::string prefix;
  const LibrarySearch& search;
  const Contents contents;
  const std::vector<Link> links;
  BuildLog log;
  /// The languages whose compilers ran. It is set only after a trial, which logs the compilers'
  /// calls.
  std::optional<std::set<std::string>> compiled;
  /// The "not checked" findings for the parts of the installation that could not be read.
  std::vector<Finding> notes;

  /// Returns `path` as messages show it: relative to the prefix if it lies inside, and else
  /// unchanged.
  std::string inside(std::string_view path) const;
};

}  // namespace spacklint::installed
