#pragma once

#include "lint/solve/graph.h"

namespace spacklint::solve {

/// Adds the clauses that hold while `node` is present, if that was not done before.
void expand(Graph& graph, Node& node);

/// Adds those that hold for the graph's root because it is the root.
void add_root_rules(Graph& graph);

}  // namespace spacklint::solve
