#pragma once

#include <span>
#include <vector>

#include "lint/solve/graph.h"

namespace spacklint::solve {

/// An edge of a model. One to a virtual leads straight to the provider.
struct Arc {
  Node* from;
  Node* to;
  const Link* link;
  /// That the link leads there.
  Literal chosen;
  /// It is of type link or run.
  bool is_linked;
};

/// The graph that the last search of a Graph found.
class Model {
 public:
  struct Top {
    /// For a virtual, its provider.
    Node* node;
    /// What makes it a root.
    Conjunction because;
  };

  explicit Model(Graph& graph);

  /// The built nodes and externals.
  const std::vector<Node*>& nodes() const { return nodes_; }
  std::span<const Arc> arcs() const { return arcs_; }
  std::span<const Arc> arcs_from(const Node& node) const;
  /// The graph's root, or its provider if it is a virtual.
  Node& root() const { return *roots_.front().node; }
  /// That one, and the further roots.
  const std::vector<Top>& roots() const { return roots_; }

  /// The roots, and all that they link or run.
  std::vector<Node*> root_set() const;
  /// `starts`, and then all below them, breadth first; with `linked_only`, by link and run edges.
  std::vector<Node*> below(const std::vector<Node*>& starts, bool linked_only) const;

 private:
  std::vector<Node*> nodes_;
  /// Those of one node are together, and `ranges_` has where, by the node's number.
  std::vector<Arc> arcs_;
  std::vector<Span> ranges_;
  std::vector<Top> roots_;
};

}  // namespace spacklint::solve
