#pragma once

#include "lint/solve/graph.h"
#include "lint/solve/site.h"

/// A Site as clauses. The graph must have one.
namespace spacklint::solve {

/// Makes `external` one of those that the site has, and the package's only node among `nodes`.
void restrict_external(Graph& graph, Node& external, const std::vector<Node*>& nodes);

/// Gives `node` the version and the variants of `external` where `chosen` holds.
void make_external(Graph& graph, Node& node, const ListedExternal& external, Literal chosen);

/// That a node which is not built satisfies `dependency`, a `%x` or a `^x`. This one needs no site.
Literal external_depends_on(Graph& graph, Node& node, const Spec& dependency);

/// Adds the site's requirements and conflicts for the node, and for an external its recipe's
/// requirements.
void add_demands(Graph& graph, Node& node);

}  // namespace spacklint::solve
