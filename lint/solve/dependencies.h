#pragma once

#include <vector>

#include "lint/solve/graph.h"

/// What a spec says of other packages, in the whole graph.
namespace spacklint::solve {

/// Makes `node` satisfy the spec wherever `guard` holds; with `own_only`, but for its `%x`.
void impose(Graph& graph, Node& node, const Spec& spec, const Conjunction& guard, int cause,
            bool own_only = false);
/// Notes that the spec's variants count as set where `guard` holds, which frees sticky ones.
void note_set_variants(Graph& graph, Node& node, const Spec& spec, const Conjunction& guard);

/// One way in which a node may depend directly on another: by name, or through a virtual.
struct Route {
  const Link* link;
  Node* to;
  /// That the link, if it is active, leads there.
  Literal chosen;
};
std::vector<Route> routes(Graph& graph, Node& from, const Package& to);

/// The nodes that `dependency`, a `^x` or `%x` in one of the node's directives, may stand for.
std::vector<Option> visible(Graph& graph, Node& node, const Spec& dependency);

}  // namespace spacklint::solve
