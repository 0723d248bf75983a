#pragma once

#include <functional>
#include <string>
#include <vector>

#include "fetchcheck/releases/survey.h"
#include "lint/repo/workspace.h"
#include "upstream/amend/release_change.h"

namespace spacklint::upstream {

struct BumpOptions {
  fetch::SurveyOptions survey;
  fetch::OriginOptions origins;
  /// The version to add; empty for the newest.
  std::string version;
  /// A local file to use in place of downloading the new version; empty if not given.
  std::string archive;
  /// A local file to use in place of downloading the version before the new one; empty if not
  /// given.
  std::string previous_archive;
  bool with_dependencies = false;
};

/// A dependency of which the new version needs a release that no recipe declares.
struct Prerequisite {
  std::string package;
  /// The dependency's versions that the new version allows.
  VersionList versions;
  /// The text of `versions` in the recipe.
  std::string range;
  Location location;
};

/// What came of adding a version to one recipe.
struct Bump {
  RecipeRef target;
  /// The range that the new version must lie in. It is constrained only when this package is bumped
  /// because a dependent needs it.
  VersionList wanted{};
  /// The version that was chosen; empty if the recipe already has the newest release, or if none
  /// could be chosen.
  std::string version{};
  /// Why nothing was added; empty if something was, or if there was nothing to add.
  std::string failure{};
  /// The text of the recipe with the new version; empty if none was added.
  std::string text{};
  /// The new version's line, or else the name of the recipe's class.
  Location location{};
  std::vector<Amendment> amendments{};
  std::vector<Prerequisite> prerequisites{};
  /// What the `Judge` found in the result, and the notes on what could not be read.
  std::vector<Finding> findings{};
};

/// A callback that gets the inspection of the new version under the edited recipe, and returns
/// findings. It may be called on any thread.
using Judge = std::function<std::vector<Finding>(const Inspection&)>;

/// Works out the new version and the edited recipe of each bump, whose `target` and `wanted` must
/// be set. It writes no file.
void work_out(std::span<Bump> bumps, const Workspace& workspace, const BumpOptions& options,
              fetch::Network& network, const Judge& judge, fetch::Evidence& evidence);

}  // namespace spacklint::upstream
