#pragma once

#include <string_view>
#include <vector>

#include "rules/subject.h"

namespace spacklint {

/// A `depends_on`, as a map from the package's own versions to those of the dependency.
struct Pin {
  const DependencyDirective* directive = nullptr;
  /// The package's versions that its condition allows.
  VersionList when;
  /// Whether it holds only for some hosts, variants or dependencies.
  bool has_options = false;

  /// The dependency's versions.
  const VersionList& asked() const { return directive->spec.spec()->versions; }
  bool has_upper_bound() const;
  /// Whether its condition has an upper bound on the package's version.
  bool ends() const;
  /// Whether the rest of its condition, beside the versions, holds wherever that of `other` does.
  bool options_follow_from(const Pin& other) const;
};

/// For `Subject::shared`.
struct Pins {
  explicit Pins(const Subject& subject);

  /// All directives on each dependency that the recipe names twice and pins, and of whose
  /// conditions all is known.
  std::vector<std::pair<std::string_view, std::vector<Pin>>> by_dependency;
};

}  // namespace spacklint
