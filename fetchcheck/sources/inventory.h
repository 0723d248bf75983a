#pragma once

#include <memory>
#include <vector>

#include "fetchcheck/sources/source.h"
#include "lint/repo/workspace.h"

namespace spacklint::fetch {

/// The recipes of one run.
struct RecipeSet {
  const Workspace& workspace;
  const std::vector<RecipeRef>& targets;
  /// The recipes at the same paths before a change; null without `--since` or `--staged`.
  const RecipeSet* before = nullptr;
  /// Whether that change edits a file other than Python code, which may be a patch.
  bool edits_other_files = false;
};

/// Everything that some recipes say can be fetched, on any host. Valid as long as their Workspace.
struct Inventory {
  std::vector<Source> sources;
  /// Owns the strings that were computed on the way.
  std::vector<std::shared_ptr<void>> storage;

  /// The sources of one recipe, inherited ones included.
  static Inventory of(const Recipe& recipe);
  /// A source that several packages inherit unchanged is listed once. After a change, a source is
  /// selected only if it has a pair of URL and digest (or git tag and commit) that no recipe had.
  static Inventory of(const RecipeSet& recipes);
};

}  // namespace spacklint::fetch
