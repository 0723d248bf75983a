#pragma once

#include <optional>

#include "upstream/recipe/touched.h"
#include "upstream/source_run.h"

namespace spacklint::upstream {

/// One version of a recipe to compare with its sources.
struct Reading {
  const VersionDirective* version;
  /// True if the version is read only to check that its patches apply.
  bool patches_only = false;
  /// The source to read. Null if the version has neither an archive that can be verified and
  /// unpacked, nor a commit or a tag that can be fetched.
  const fetch::Source* archive = nullptr;
  /// True if a change affects the version only indirectly. The change is then not blamed if the
  /// version cannot be read.
  bool is_aside = false;
};

/// What is to be read for one recipe.
struct ReadingPlan {
  /// `earlier` is the recipe before the change being checked, if it existed then. `others_touch_it`
  /// says that a change to other packages affects the recipe, so that all its versions count as
  /// touched. Throws Error if the options name a version that the recipe lacks.
  ReadingPlan(const RecipeView& checked, std::optional<RecipeView> earlier, bool is_change,
              bool others_touch_it, const SourceOptions& options);

  ReadingPlan(ReadingPlan&&) = default;

  const RecipeView view;
  const std::optional<RecipeView> before;
  /// The recipe's sources. The members below point into this, so a plan may be moved but not
  /// copied. When a change is checked, only the sources that the run must be able to read are
  /// `selected`.
  fetch::Inventory inventory;
  std::vector<Reading> readings;
  /// The remote patches that apply to at least one of the versions in `readings`.
  std::vector<const fetch::Source*> downloads;
};

}  // namespace spacklint::upstream
