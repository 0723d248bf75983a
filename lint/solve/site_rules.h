#pragma once

#include "lint/solve/graph.h"
#include "lint/solve/site.h"

/// A Site as clauses. The graph must have one.
namespace spacklint::solve {

/// Makes `external` one of those that the site has, and the package's only node among `nodes`.
void restrict_external(Graph& graph, Node& external, const std::vector<Node*>& nodes);

/// Adds the site's requirements and conflicts for the node.
void add_demands(Graph& graph, Node& node);

}  // namespace spacklint::solve
