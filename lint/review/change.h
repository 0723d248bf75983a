#pragma once

#include <span>
#include <string>
#include <vector>

#include "lint/repo/recipe_view.h"
#include "lint/report/finding.h"

/// What a change to a recipe does, whatever its text.
namespace spacklint::review {

struct Change {
  std::string package;
  /// One of the kinds that docs/changes.md lists.
  std::string kind;
  std::string message;
  Location location;
  /// The declared versions that it affects, the highest first.
  std::vector<std::string> versions{};
  /// It alters what users already have, and so deserves a second look.
  bool needs_a_look = false;
};

/// Either recipe may be null, for a package that the change adds or removes. `changed_paths` are
/// the files that differ between the two states.
std::vector<Change> changes_between(const RecipeView* before, const RecipeView* after,
                                    std::span<const std::string> changed_paths);

/// Each lists the changes that need a second look first.
std::string as_text(std::span<const Change> changes);
std::string as_markdown(std::span<const Change> changes);
std::string as_json(std::span<const Change> changes);

}  // namespace spacklint::review
