#pragma once

#include <optional>
#include <string>
#include <vector>

#include "upstream/amend/amendment.h"

namespace spacklint::upstream {

/// One thing that a new release asks of its recipe.
struct Amendment {
  /// Tells it from the others, also after the recipe has been edited.
  std::string identity;
  /// Why it is asked, as a sentence about the release.
  std::string reason;
  /// Upstream's line that shows it.
  std::optional<Location> evidence{};
  /// Empty if a person has to make it.
  std::vector<Edit> edits{};
  std::vector<std::string> deeds{};
  /// It adds a language for the older versions too.
  bool is_for_all_versions = false;
  /// The recipe works without it.
  bool is_optional = false;
};

/// The lines that pin a dependency to the package's own version, continued for the new version.
std::vector<Amendment> continue_pins(const Recipe& recipe, const Version& version);

/// What the release of `now` asks that its recipe does not say yet. `before` is the release before
/// it, or null if that could not be read, in which case nothing is dropped and no cap is lifted.
std::vector<Amendment> compare_releases(const Inspection& now, const Inspection* before);

/// What the recipe has for the version before and not for the new one, and no file has explained.
std::vector<Amendment> find_loose_ends(const Inspection& now, const std::vector<Amendment>& made);

}  // namespace spacklint::upstream
