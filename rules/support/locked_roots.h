#pragma once

#include <vector>

#include "rules/config_subject.h"

namespace spacklint {

/// Matches the root specs of an environment with the roots of its lockfile.
struct RootMatches {
  RootMatches(const LinkedConfigSubject& subject, const ConcreteGraph& locked);

  struct Unlocked {
    const config::Root* root;
    /// A locked root of the same package that matches no root of the environment, and so was
    /// probably made for an earlier form of `root`. Null if there is none.
    const ConcreteGraph::Root* former;
  };
  /// The roots that no locked root satisfies.
  std::vector<Unlocked> unlocked;
  /// For each locked root, the first root of the environment that it may have been made for, or
  /// null.
  std::vector<const config::Root*> wanted_by;
  /// False if the environment may have roots that are not known here.
  bool knows_all_roots;
};

/// The place of the environment's `specs` key, where findings about the whole lockfile are
/// reported.
Place place_of_specs(const ConfigSubject& subject);

}  // namespace spacklint
