#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "lint/solve/possible_graph.h"
#include "lint/solve/proof.h"

namespace spacklint::solve {

/// A fault in a recipe that makes Spack give up before it solves, for every root that could depend
/// on the recipe. Either the recipe does not load, or a directive names a variant or a value that
/// does not exist.
struct Defect {
  const Package* package;
  Step step;
  /// The packages that can reach the defective one on every host, by name. Each maps to the next
  /// `depends_on` on the way there, and to the package that this leads to.
  std::map<std::string_view, std::pair<const DependencyDirective*, const Package*>> dependents;

  /// The chain of dependencies from `root` to the defect. `root` must be the defective package or
  /// one of `dependents`.
  Proof chain_from(const Package& root) const;
};

/// Finds the defects of the packages in `possible`, at most one for each, in the order of
/// `possible.packages()`.
std::vector<Defect> find_defects(const Catalog& catalog, const PossibleGraph& possible,
                                 unsigned jobs);

/// The defect that stops every solve for `root`: its own if it has one, or else the first that it
/// can reach. It is null if there is none.
const Defect* defect_that_breaks(const std::vector<Defect>& defects, const Package& root);

/// Says why Spack certainly rejects a variant in `spec`, which is about `package`. Returns nothing
/// if Spack may accept all of them.
std::optional<std::string> find_invalid_variant(const Package& package, const Spec& spec);

/// A hint to append to the message that `node` has no such variant. The hint names the `%` before
/// the node as the cause. It is empty unless `dependent` has the variant that `owner`, the node's
/// package, lacks.
std::string blame_on_percent(const Spec& node, const Outline* owner, const Outline* dependent);

}  // namespace spacklint::solve
