#pragma once

#include <unordered_map>
#include <vector>

#include "lint/solve/catalog.h"

namespace spacklint::solve {

/// All packages that could be in the dependency graph of some roots, if every `when=` is ignored.
/// Compilers are left out.
class PossibleGraph {
 public:
  /// Loads the recipes on up to `jobs` threads.
  PossibleGraph(const Catalog& catalog, const std::vector<const Package*>& roots, unsigned jobs);

  /// All the packages, nearest to the roots first. The lists of dependents have the same order.
  const std::vector<const Package*>& packages() const { return all_.packages; }
  /// The packages that depend on `package`, by name or through a virtual.
  std::vector<const Package*> dependents(const Package& package) const {
    return all_.dependents(package);
  }
  /// The packages that have a link or run dependency on `package`, among those that the roots reach
  /// by link and run edges alone.
  std::vector<const Package*> linked_dependents(const Package& package) const {
    return linked_.dependents(package);
  }
  /// False if some package's dependencies are not all known.
  bool is_complete() const { return is_complete_; }

 private:
  /// The packages that the roots reach along dependency edges of the given types.
  struct Reached {
    Reached(const Catalog& catalog, const std::vector<const Package*>& roots, std::uint8_t types,
            unsigned jobs);

    std::vector<const Package*> dependents(const Package& package) const;

    std::vector<const Package*> packages;
    /// For each name, the indices in `packages` of the packages that depend on it.
    std::unordered_map<std::string_view, std::vector<std::size_t>> places;
  };

  Reached all_;
  Reached linked_;
  bool is_complete_;
};

}  // namespace spacklint::solve
