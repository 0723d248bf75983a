#pragma once

#include <unordered_map>
#include <vector>

#include "lint/solve/catalog.h"

namespace spacklint::solve {

/// All that could be in a graph of some roots, whatever the conditions. Compilers are left out.
class PossibleGraph {
 public:
  /// Loads the recipes on up to `jobs` threads.
  PossibleGraph(const Catalog& catalog, const std::vector<const Package*>& roots, unsigned jobs);

  /// Nearest to the roots first, as are the lists below.
  const std::vector<const Package*>& packages() const { return all_.packages; }
  /// The packages that depend on `package`, by name or through a virtual.
  std::vector<const Package*> dependents(const Package& package) const {
    return all_.dependents(package);
  }
  /// The same for link and run edges, of the packages that the roots reach by such edges alone.
  std::vector<const Package*> linked_dependents(const Package& package) const {
    return linked_.dependents(package);
  }
  /// False if some package's dependencies are not all known.
  bool is_complete() const { return is_complete_; }

 private:
  /// What a walk along the edges of some types has reached.
  struct Reached {
    Reached(const Catalog& catalog, const std::vector<const Package*>& roots, std::uint8_t types,
            unsigned jobs);

    std::vector<const Package*> dependents(const Package& package) const;

    std::vector<const Package*> packages;
    /// By name: the places in `packages` of those that depend on it.
    std::unordered_map<std::string_view, std::vector<std::size_t>> places;
  };

  Reached all_;
  Reached linked_;
  bool is_complete_;
};

}  // namespace spacklint::solve
