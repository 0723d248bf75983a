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
};

/// Everything that some recipes say can be fetched, on any host. Valid as long as their Workspace.
struct Inventory {
  std::vector<Source> sources;
  /// Owns the strings that were computed on the way.
  std::vector<std::shared_ptr<void>> storage;

  /// The sources of one recipe, inherited ones included.
  static Inventory of(const Recipe& recipe);
  /// A source that several packages inherit unchanged is listed once.
  static Inventory of(const Workspace& workspace, const std::vector<RecipeRef>& targets);

  /// Leaves selected only the sources with a pair of URL and digest (or git tag and commit) that
  /// `before` lacks.
  void select_new(const Inventory& before);
};

}  // namespace spacklint::fetch
