#pragma once

#include "upstream/checks/checks.h"

namespace spacklint::upstream {

/// What came of comparing one version with its sources.
struct VersionResult {
  std::vector<Finding> findings;
  std::vector<PatchVerdict> patches;
  /// See `Inspection::has_project`.
  Truth has_project = Truth::Maybe;

  /// Drops what an earlier state of the recipe had wrong for the same sources. The notes on what
  /// was
  /// not checked stay, since a change touches this version.
  void subtract(const VersionResult& earlier);
};

/// The files beside the build's own that the checks of a recipe need, for any version.
Paths paths_to_read(const Recipe& recipe, const std::vector<Patch>& patches);

VersionResult check_version(const RecipeView& view, const VersionDirective& version,
                            const std::vector<Patch>& patches, const SourceTree& tree,
                            const std::string& shown_root, bool patches_only);

/// The findings for all versions that were read, the highest first. A fault that several have is
/// reported once.
std::vector<Finding> findings_of(
    const Recipe& recipe, std::vector<std::pair<const VersionDirective*, VersionResult>> results);

}  // namespace spacklint::upstream
