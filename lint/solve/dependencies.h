#pragma once

#include <vector>

#include "lint/solve/graph.h"

/// Encodes what a spec says about other packages, for a `Graph`.
namespace spacklint::solve {

/// Makes `node` satisfy the spec wherever `guard` holds. With `own_only`, the spec's `%x`
/// dependencies are ignored.
void impose(Graph& graph, Node& node, const Spec& spec, const Conjunction& guard, int cause,
            bool own_only = false);
/// Records that the spec sets its variants on `node` wherever `guard` holds, which lets sticky
/// variants leave their defaults.
void note_set_variants(Graph& graph, Node& node, const Spec& spec, const Conjunction& guard);

/// One way in which a node may depend directly on another: by name, or through a virtual.
struct Route {
  const Link* link;
  Node* to;
  /// The literal that is true if the link, when active, leads to the node `to`.
  Literal chosen;
};
std::vector<Route> routes(Graph& graph, Node& from, const Package& to);

/// The nodes that a `^x` or `%x` in one of the node's directives may refer to, each with the
/// literal for when it does.
std::vector<Option> visible(Graph& graph, Node& node, const Spec& dependency);

}  // namespace spacklint::solve
