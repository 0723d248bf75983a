#pragma once

#include <vector>

#include "rules/config_subject.h"

namespace spacklint {

/// How the roots of an environment stand to those of its lockfile.
struct RootMatches {
  RootMatches(const LinkedConfigSubject& subject, const ConcreteGraph& locked);

  struct Unlocked {
    const config::Root* root;
    /// A locked root of the same package that serves no root of the environment; null if none does.
    const ConcreteGraph::Root* former;
  };
  /// The roots that no locked root satisfies.
  std::vector<Unlocked> unlocked;
  /// By locked root: the first root of the environment that it may stand for, or null.
  std::vector<const config::Root*> wanted_by;
  /// False if the environment may have roots that are not known here.
  bool knows_all_roots;
};

/// Where a finding about the lockfile as a whole stands: at the environment's `specs`.
Place place_of_specs(const ConfigSubject& subject);

}  // namespace spacklint
