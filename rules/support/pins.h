#pragma once

#include <string_view>
#include <vector>

#include "rules/subject.h"

namespace spacklint {

/// One `depends_on`, seen as a pair of ranges: the package's own versions to which it applies, and
/// the versions of the dependency that it asks for.
struct Pin {
  const DependencyDirective* directive = nullptr;
  /// The package's versions that its condition allows.
  VersionList when;
  /// Whether the directive's condition involves more than the package's version, such as the host,
  /// a variant or a dependency.
  bool has_options = false;

  /// The versions of the dependency that the directive asks for.
  const VersionList& asked() const { return directive->spec.spec()->versions; }
  bool has_upper_bound() const;
  /// Whether the directive's condition has an upper bound on the package's own version.
  bool ends() const;
  /// Whether this pin's condition holds wherever that of `other` does, if the package's version is
  /// ignored in both.
  bool options_follow_from(const Pin& other) const;
};

/// The recipe's `depends_on` directives, grouped by dependency, for the rules about version ranges.
/// Rules get it through `Subject::shared`.
struct Pins {
  explicit Pins(const Subject& subject);

  /// The directives on each dependency, by its name. A dependency is listed only if the recipe has
  /// at least two lines on it, one of them constrains its version, and all their conditions are
  /// fully known.
  std::vector<std::pair<std::string_view, std::vector<Pin>>> by_dependency;
};

}  // namespace spacklint
