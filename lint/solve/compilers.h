#pragma once

#include "lint/solve/graph.h"
#include "lint/solve/model.h"

/// Encodes which compiler builds a node. Since Spack 1.0, a compiler is an external that provides
/// languages.
namespace spacklint::solve {

/// The literals that say whether the compiler `package` builds `node`. They are created on first
/// use.
CompilerUse& compiler_use(Graph& graph, Node& node, const Package& package);

/// Requires, for each language that a built node uses, a compiler that the site's configuration has
/// and allows. The graph must have a site.
void require_compilers(Graph& graph, Node& node);

/// If the model uses two compilers for one language where the site's configuration allows only one,
/// adds clauses that forbid this.
void check_compilers(Graph& graph, const Model& model);

}  // namespace spacklint::solve
