#pragma once

#include <optional>
#include <string>
#include <vector>

#include "upstream/amend/amendment.h"

namespace spacklint::upstream {

/// One thing that a new release asks of its recipe.
struct Amendment {
  /// A key that tells this amendment from the others, and stays the same after the recipe is
  /// edited.
  std::string identity;
  /// Why the amendment is needed, as a sentence about the release.
  std::string reason;
  /// The line in upstream's files that shows the need for the amendment.
  std::optional<Location> evidence{};
  /// The edits that make the amendment; empty if a person has to make it.
  std::vector<Edit> edits{};
  std::vector<std::string> deeds{};
  /// True if the amendment adds a language dependency for the older versions too.
  bool is_for_all_versions = false;
  /// True if the recipe works without the amendment.
  bool is_optional = false;
};

/// For each line that pins a dependency to the package's own version, an amendment that adds the
/// same pin for the new `version`.
std::vector<Amendment> continue_pins(const Recipe& recipe, const Version& version);

/// The amendments that the recipe needs for the release in `now`. `before` is the previous release,
/// or null if that could not be read. Without it, no dependency is dropped and no upper bound is
/// lifted.
std::vector<Amendment> compare_releases(const Inspection& now, const Inspection* before);

/// Reports the dependencies and resources that the recipe has for the previous version but not for
/// the new one, unless upstream's files or an amendment in `made` explain that.
std::vector<Amendment> find_loose_ends(const Inspection& now, const std::vector<Amendment>& made);

}  // namespace spacklint::upstream
