#pragma once

#include <string_view>
#include <vector>

#include "lint/solve/proof.h"
#include "lint/solve/site.h"

namespace spacklint::solve {

/// The roots, requirements and externals of a configuration that the solver proves impossible,
/// given the recipes.
struct SiteFaults {
  struct Fault {
    /// The roots that fail for this reason. In `clashes`, they are the roots that cannot be
    /// concretized together.
    std::vector<const config::Root*> roots;
    Proof proof;
  };

  /// The faults of roots that are impossible even on their own.
  std::vector<Fault> impossible;
  /// The faults of roots that have to be unified, and that cannot be concretized together.
  std::vector<Fault> clashes;
  /// A proof for each package whose configured requirements can never be met. The proof's first
  /// step is one of those requirements.
  std::vector<Proof> requirements;
  /// The externals that no solve can use, each with the requirement that rules it out.
  std::vector<std::pair<const config::External*, Proof>> externals;
  /// How many queries to the solver were left undecided because they ran into a limit.
  std::size_t undecided = 0;
  /// For each configuration key that the solver does not model, how many queries were left
  /// undecided because of it.
  std::map<const yaml::Node*, std::size_t> unfollowed_keys;

  void add_open_questions(const SiteFaults& other);
};

SiteFaults find_site_faults(const Site& site);

/// Whether the environment's roots have to share their dependencies.
bool is_unified(const config::Contents& contents);

}  // namespace spacklint::solve
