#pragma once

#include <span>
#include <vector>

#include "lint/solve/graph.h"

namespace spacklint::solve {

/// An edge of a model. An edge to a virtual leads straight to the virtual's provider.
struct Arc {
  Node* from;
  Node* to;
  const Link* link;
  /// The literal that is true if `link` leads to the node `to`.
  Literal chosen;
  /// Whether the edge is of type link or run.
  bool is_linked;
};

/// The graph that the last search of a Graph found.
class Model {
 public:
  struct Top {
    /// The root's node or, if the root is a virtual, the node of its provider.
    Node* node;
    /// The literals that together make the node a root.
    Conjunction because;
  };

  explicit Model(Graph& graph);

  /// The model's built nodes and externals, without the nodes of virtuals and compilers.
  const std::vector<Node*>& nodes() const { return nodes_; }
  std::span<const Arc> arcs() const { return arcs_; }
  std::span<const Arc> arcs_from(const Node& node) const;
  /// The graph's root, or its provider if it is a virtual.
  Node& root() const { return *roots_.front().node; }
  /// All roots of the model: the graph's root first, if it has one, and then the chosen
  /// `further_roots`.
  const std::vector<Top>& roots() const { return roots_; }

  /// The roots, and all that they link or run.
  std::vector<Node*> root_set() const;
  /// Returns `starts` and then all nodes below them, breadth first. With `linked_only`, it follows
  /// only link and run edges.
  std::vector<Node*> below(const std::vector<Node*>& starts, bool linked_only) const;

 private:
  std::vector<Node*> nodes_;
  /// All edges, grouped by the node that they leave.
  std::vector<Arc> arcs_;
  /// The span in `arcs_` of the edges that leave each node, indexed by the node's number.
  std::vector<Span> ranges_;
  std::vector<Top> roots_;
};

}  // namespace spacklint::solve
