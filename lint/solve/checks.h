#pragma once

#include "lint/solve/model.h"

/// Checks the current model against Spack's rules about paths in the graph, and adds clauses for
/// the rules that it breaks. Encoding those rules for all paths in advance would make the formula
/// too large.
namespace spacklint::solve {

void add_broken_rules(Graph& graph);

/// Adds clauses that forbid the model's dependency cycles. Returns whether the model has a cycle.
bool check_cycles(Graph& graph, const Model& model);
/// Enforces that no unification set has two nodes of one package, or both sides of a
/// `ForeignConflict`.
void check_unification(Graph& graph, const Model& model);
/// Enforces that a link or run dependency has the same target as its dependent, or an ancestor of
/// that target.
void check_targets(Graph& graph, const Model& model);
/// Enforces that nothing in a request's model is there without a reason: each node needs a
/// dependent, and a sticky variant leaves its default only if some spec sets it.
void check_reasons(Graph& graph, const Model& model);

/// The literal that is true if the node is the root, or is below the root by link and run edges.
Literal in_root_set(Graph& graph, const Node& node);
/// Adds the clauses that make `in_root_set` true for the model's roots and for all that they link
/// or run.
void add_root_set(Graph& graph, const Model& model);

}  // namespace spacklint::solve
