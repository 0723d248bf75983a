#pragma once

#include <string_view>
#include <vector>

#include "lint/solve/proof.h"
#include "lint/solve/site.h"

namespace spacklint::solve {

/// What the recipes and a configuration rule out together.
struct SiteFaults {
  struct Fault {
    /// Those that fail for this reason; for `clash`, those that cannot be had together.
    std::vector<const config::Root*> roots;
    Proof proof;
  };

  /// Of roots by themselves.
  std::vector<Fault> impossible;
  /// Of roots that have to be unified.
  std::vector<Fault> clashes;
  /// For each package whose own requirements can never be met, why. Its first step is one of those.
  std::vector<Proof> requirements;
  /// The externals that no solve can use, each with the requirement that rules it out.
  std::vector<std::pair<const config::External*, Proof>> externals;
  /// The questions that ran into a limit.
  std::size_t undecided = 0;
  /// For each key that the solver does not follow, how many questions it leaves undecided.
  std::map<const yaml::Node*, std::size_t> unfollowed_keys;

  void add_open_questions(const SiteFaults& other);
};

SiteFaults find_site_faults(const Site& site);

/// Whether the environment's roots have to share their dependencies.
bool is_unified(const config::Contents& contents);

}  // namespace spacklint::solve
