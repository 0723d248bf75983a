#pragma once

#include "lint/solve/graph.h"
#include "lint/solve/model.h"

/// Which compiler builds a node. Since Spack 1.0 a compiler is an external that provides languages.
namespace spacklint::solve {

/// The literals for when `package` compiles `node`, which are made on first use.
CompilerUse& compiler_use(Graph& graph, Node& node, const Package& package);

/// Makes each language of a built node need a compiler that the site has and allows. The graph must
/// have a site.
void require_compilers(Graph& graph, Node& node);

/// Forbids two compilers of one language where the site allows only one, if the model has two.
void check_compilers(Graph& graph, const Model& model);

}  // namespace spacklint::solve
