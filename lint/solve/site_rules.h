#pragma once

#include "lint/solve/graph.h"
#include "lint/solve/site.h"

/// These functions encode a site's configuration as clauses. The graph must have a site.
namespace spacklint::solve {

/// Restricts the node `external` to the externals that the configuration lists. If the package may
/// have only one node, `external` also excludes the others in `nodes`.
void restrict_external(Graph& graph, Node& external, const std::vector<Node*>& nodes);

/// Gives `node` the version and the variants of `external` where `chosen` holds.
void make_external(Graph& graph, Node& node, const ListedExternal& external, Literal chosen);

/// The literal that is true if a node which is not built satisfies `dependency`, a `%x` or a `^x`.
/// This function also works for a graph without a site.
Literal external_depends_on(Graph& graph, Node& node, const Spec& dependency);

/// Adds the configured requirements and conflicts for the node. For a configured external, it also
/// adds the `requires` directives of its recipe.
void add_demands(Graph& graph, Node& node);

}  // namespace spacklint::solve
