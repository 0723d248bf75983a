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
  /// Files that stand for the downloads of the new version and of the one before it; empty for
  /// none.
  std::string archive;
  std::string previous_archive;
  bool with_dependencies = false;
};

/// A dependency of which the new version needs a release that no recipe declares.
struct Prerequisite {
  std::string package;
  /// What the new version's lines allow, and the text of the narrowest.
  VersionList versions;
  std::string range;
  Location location;
};

/// What came of adding a version to one recipe.
struct Bump {
  RecipeRef target;
  /// What the new version has to lie in. It is constrained only for the sake of a dependent.
  VersionList wanted{};
  /// Empty if the recipe has the newest release already, or if none could be chosen.
  std::string version{};
  /// Why nothing was added; empty if something was, or if there was nothing to add.
  std::string failure{};
  /// The recipe with the new version; empty if none was added.
  std::string text{};
  /// The new version's line, or else the name of the recipe's class.
  Location location{};
  std::vector<Amendment> amendments{};
  std::vector<Prerequisite> prerequisites{};
  /// What the `Judge` found in the result, and the notes on what could not be read.
  std::vector<Finding> findings{};
};

/// Is given the new version with the edited recipe, on any thread.
using Judge = std::function<std::vector<Finding>(const Inspection&)>;

/// Fills in each bump, of which `target` and `wanted` are set. It writes no file.
void work_out(std::span<Bump> bumps, const Workspace& workspace, const BumpOptions& options,
              fetch::Network& network, const Judge& judge, fetch::Evidence& evidence);

}  // namespace spacklint::upstream
