#pragma once

#include <cstddef>

#include "lint/base/string_table.h"
#include "lint/repo/workspace.h"

namespace spacklint {

/// Reads recipes before any is checked, for what their text tells of how best to go about it.
/// No finding depends on that. Safe to use from several threads.
class ReadAhead {
 public:
  /// `is_traced` if a cache must see each look at the files.
  ReadAhead(const Workspace& workspace, bool is_traced)
      : workspace_(workspace), is_traced_(is_traced) {}

  /// Returns the size of the recipe's text.
  std::size_t read(const RecipeRef& target);

  /// Whether the check of another recipe that was read is likely to ask for this one.
  bool is_in_demand(const RecipeRef& target) const {
    return in_demand_.find(target.name) != nullptr;
  }

 private:
  const Workspace& workspace_;
  bool is_traced_;
  StringTable<bool> in_demand_;
};

}  // namespace spacklint
