#pragma once

#include <optional>

#include "upstream/checks/version_check.h"
#include "upstream/source_run.h"

namespace spacklint::upstream {

/// One version of a recipe to compare with its sources.
struct Reading {
  const VersionDirective* version;
  /// It is read only because a patch covers it.
  bool patches_only = false;
  /// Null if the version has no archive that can be verified and unpacked.
  const fetch::Source* archive = nullptr;
};

/// What is to be read for one recipe.
struct ReadingPlan {
  /// `earlier` is the recipe before a change, if there is a change and it had one. Throws Error if
  /// the options name a version that the recipe lacks.
  ReadingPlan(const RecipeView& checked, std::optional<RecipeView> earlier, bool is_change,
              const SourceOptions& options);

  ReadingPlan(ReadingPlan&&) = default;

  const RecipeView view;
  const std::optional<RecipeView> before;
  /// The members below point into it, so a plan may be moved but not copied.
  fetch::Inventory inventory;
  std::vector<Reading> readings;
  /// The remote patches that cover one of the readings.
  std::vector<const fetch::Source*> downloads;
};

}  // namespace spacklint::upstream
