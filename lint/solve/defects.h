#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "lint/solve/possible_graph.h"
#include "lint/solve/proof.h"

namespace spacklint::solve {

/// A fault for which Spack gives up before it solves, for every root from which it could reach the
/// recipe: the recipe does not load, or a directive names a variant or a value that does not exist.
struct Defect {
  const Package* package;
  Step step;
  /// The packages that reach it on every host, by name, each with its next line on the way there.
  std::map<std::string_view, std::pair<const DependencyDirective*, const Package*>> dependents;

  /// From a package that reaches it, or from its own.
  Proof chain_from(const Package& root) const;
};

/// In the order of `possible.packages()`, and one for a package at most.
std::vector<Defect> find_defects(const Catalog& catalog, const PossibleGraph& possible,
                                 unsigned jobs);

/// The package's own if it has one, or else the first; null if there is none.
const Defect* defect_that_breaks(const std::vector<Defect>& defects, const Package& root);

/// Why Spack rejects a variant of `spec`, which is about `package`; nothing if it may not.
std::optional<std::string> find_invalid_variant(const Package& package, const Spec& spec);

/// The end of a message which says that `node` has no such variant. It names the `%` before the
/// node as the cause, if `dependent` has a variant that `owner`, the node's package, lacks.
/// Otherwise it is empty.
std::string blame_on_percent(const Spec& node, const Outline* owner, const Outline* dependent);

}  // namespace spacklint::solve
