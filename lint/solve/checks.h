#pragma once

#include "lint/solve/model.h"

/// Spack's rules about paths in the graph. To state them for all paths would swamp the formula, so
/// each check looks at one model, and adds the clauses that this model breaks.
namespace spacklint::solve {

void add_broken_rules(Graph& graph);

/// No cycle. Returns whether the model has one.
bool check_cycles(Graph& graph, const Model& model);
/// No two nodes of a package, and no `ForeignConflict`, within a unification set.
void check_unification(Graph& graph, const Model& model);
/// A link or run dependency's target is its dependent's, or an ancestor of that.
void check_targets(Graph& graph, const Model& model);
/// What a request makes true has a reason: a node has a dependent, a sticky variant a setter.
void check_reasons(Graph& graph, const Model& model);

/// That the node is the root, or below it by link and run edges.
Literal in_root_set(Graph& graph, const Node& node);
/// Adds the clauses by which that holds for the nodes of the model.
void add_root_set(Graph& graph, const Model& model);

}  // namespace spacklint::solve
