#pragma once

#include <span>
#include <string>
#include <vector>

#include "lint/repo/recipe_view.h"
#include "lint/report/finding.h"

/// One difference in meaning between two states of a recipe, such as an added version.
namespace spacklint::review {

struct Change {
  std::string package;
  /// One of the kinds that docs/changes.md lists.
  std::string kind;
  std::string message;
  Location location;
  /// The declared versions that it affects, the highest first.
  std::vector<std::string> versions{};
  /// True if the change alters what users already have, and so deserves a second look from a
  /// reviewer.
  bool needs_a_look = false;
};

/// Lists how a recipe's meaning has changed. Either recipe may be null, for a package that is added
/// or removed. `changed_paths` are the files that differ between the two states.
std::vector<Change> changes_between(const RecipeView* before, const RecipeView* after,
                                    std::span<const std::string> changed_paths);

/// These three functions render the changes, starting with those that need a second look.
std::string as_text(std::span<const Change> changes);
std::string as_markdown(std::span<const Change> changes);
std::string as_json(std::span<const Change> changes);

}  // namespace spacklint::review
