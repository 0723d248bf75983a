#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "lint/recipe/facts.h"

namespace spacklint {

/// Whether the version names a release, and not a branch or a git ref.
inline bool is_numbered(const Version& version) {
  return !version.is_branch_like() && !version.is_git();
}

/// The range of versions that one release's files are taken to describe: that release, and all
/// above it up to the next numbered version that the recipe declares. An edit for one era does not
/// change the other eras.
struct Era {
  Era(const PackageFacts& recipe, const Version& release);

  const Version& first;
  /// The nearest numbered version below `first`, or null if there is none.
  const VersionDirective* previous = nullptr;
  /// The nearest numbered version above `first`, or null if there is none.
  const VersionDirective* next = nullptr;

  /// The era as a range, such as `2:` or `1.4.4:1.4`. It is empty if the era has no bounds.
  std::string range() const;
  /// Returns the version list `list` with the era removed. The part below the era is kept only if
  /// `covered` contains `previous`, and the part above only if it contains `next`.
  std::string taken_from(std::string_view list, const VersionList& covered) const;
};

/// Replaces the version `from` with `to` in `text`, also where the dots are written as `_` or `-`,
/// or left out. Returns nothing if `text` does not contain `from`.
std::optional<std::string> respelt(std::string_view text, const Version& from, const Version& to);

/// The first `count` components of a version, as they are written.
std::string prefix_of(const Version& version, std::size_t count);

}  // namespace spacklint
