#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "lint/base/memo.h"
#include "lint/repo/workspace.h"
#include "rules/selection.h"

namespace spacklint {

/// Neighbouring targets, which one thread takes in a row.
using Batch = std::span<const RecipeRef>;

/// Reads the targets before any is checked. Their text tells how best to go about that, and system
/// calls take less time in a row than between rules. No finding depends on it. Safe to use from
/// several threads.
class ReadAhead {
 public:
  struct Options {
    /// A cache must see each look at the files.
    bool is_traced = false;
    bool lists_folders = false;
  };

  /// The methods take elements of `targets`, and no copies.
  ReadAhead(const Workspace& workspace, std::span<const RecipeRef> targets, Options options);

  /// Reads all that `selection` does not exclude. Returns the batches' positions, in the order in
  /// which they are best checked.
  std::vector<std::size_t> read(std::span<const Batch> batches, const Selection& selection);

  /// Whether the check of another recipe that was read is likely to ask for this one.
  bool is_in_demand(const RecipeRef& target) const {
    return in_demand_.find(target.name) != nullptr;
  }

  /// What the recipe's folder holds; null if folders are not listed.
  const std::vector<DirectoryEntry>* listing_of(const RecipeRef& target);

 private:
  /// Returns the size of the recipe's text.
  std::size_t read(const RecipeRef& target);
  /// Makes the index's survey if that takes no more reading. Later, threads would wait for it.
  void survey(const Index& index);
  void demand(std::string_view name);

  const Workspace& workspace_;
  std::span<const RecipeRef> targets_;
  Options options_;
  StringTable<bool> in_demand_;
  std::vector<Once<std::vector<DirectoryEntry>>> listings_;
};

}  // namespace spacklint
