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
  /// Whether the change under `--since` or `--staged` edits a file other than Python code, which
  /// may be a patch.
  bool edits_other_files = false;
};

/// Everything that some recipes say can be fetched, on any host. It is valid only as long as the
/// recipes' Workspace exists.
struct Inventory {
  std::vector<Source> sources;
  /// Owns the computed strings and other data that `sources` point to.
  std::vector<std::shared_ptr<void>> storage;

  /// The sources of one recipe, inherited ones included.
  static Inventory of(const Recipe& recipe);
  /// The sources of all the recipes. A source that several packages inherit unchanged is listed
  /// once. If there is a change to compare, a source is selected only if it has a pair of URL and
  /// digest (or git tag and commit) that no recipe had before.
  static Inventory of(const RecipeSet& recipes);
};

}  // namespace spacklint::fetch
