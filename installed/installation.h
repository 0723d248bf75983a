#pragma once

#include "installed/build_log.h"
#include "installed/contents.h"
#include "installed/linkage.h"

namespace spacklint::installed {

/// One installed package beside its spec and its recipe, which is the evidence that rules/prefix
/// judges.
class Installation : public BuiltRecipe {
 public:
  /// Throws Error if the prefix is past a limit.
  Installation(std::string folder, const BuiltRecipe& built, const LibrarySearch& libraries);
  Installation(const Installation&) = delete;

  const std::string prefix;
  const LibrarySearch& search;
  const Contents contents;
  const std::vector<Link> links;
  BuildLog log;
  /// The languages whose compilers ran. Only a trial can know that.
  std::optional<std::set<std::string>> compiled;
  /// The account of what could not be read.
  std::vector<Finding> notes;

  /// A path of the prefix, as it is shown in messages.
  std::string inside(std::string_view path) const;
};

}  // namespace spacklint::installed
