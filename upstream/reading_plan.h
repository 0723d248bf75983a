#pragma once

#include <optional>

#include "upstream/recipe/touched.h"
#include "upstream/source_run.h"

namespace spacklint::upstream {

/// One version of a recipe to compare with its sources.
struct Reading {
  const VersionDirective* version;
  /// It is read only because a patch covers it.
  bool patches_only = false;
  /// Null if the version has neither an archive that can be verified and unpacked, nor a commit or
  /// a
  /// tag that can be fetched.
  const fetch::Source* archive = nullptr;
  /// A change touches the version, but not `Directly`, and so is not to blame if it cannot be read.
  bool is_aside = false;
};

/// What is to be read for one recipe.
struct ReadingPlan {
  /// `earlier` is the recipe before a change, if there is a change and it had one. With
  /// `others_touch_it`, all versions count as touched. Throws Error if the options name a version
  /// that the recipe lacks.
  ReadingPlan(const RecipeView& checked, std::optional<RecipeView> earlier, bool is_change,
              bool others_touch_it, const SourceOptions& options);

  ReadingPlan(ReadingPlan&&) = default;

  const RecipeView view;
  const std::optional<RecipeView> before;
  /// The members below point into it, so a plan may be moved but not copied. After a change, only
  /// the sources that the run has to have are `selected`.
  fetch::Inventory inventory;
  std::vector<Reading> readings;
  /// The remote patches that cover one of the readings.
  std::vector<const fetch::Source*> downloads;
};

}  // namespace spacklint::upstream
