#pragma once

#include <vector>

#include "lint/python/syntax.h"

namespace spacklint::python {

/// Builds the nodes of a SyntaxTree from the leaves up. Until `finish`, a node's `first_child` is
/// an index, so nodes that wait for a parent may be copied.
class TreeBuilder {
 public:
  /// Where the children of the next node begin.
  std::size_t mark() const { return waiting_.size(); }
  void add(const Node& node) { waiting_.push_back(node); }
  void add_leaf(Kind kind, Span span) { waiting_.push_back({kind, span}); }

  /// Makes everything added since `mark` the children of a new node.
  void add_parent(Kind kind, Span span, std::size_t mark) {
    const Node parent{kind, span, static_cast<std::int32_t>(nodes_.size()),
                      static_cast<std::uint32_t>(waiting_.size() - mark)};
    nodes_.insert(nodes_.end(), waiting_.begin() + static_cast<std::ptrdiff_t>(mark),
                  waiting_.end());
    waiting_.resize(mark);
    waiting_.push_back(parent);
  }

  /// Removes the node added last, for a later `add`.
  Node take() {
    const Node node = waiting_.back();
    waiting_.pop_back();
    return node;
  }

  struct Checkpoint {
    std::size_t nodes;
    std::size_t waiting;
  };
  Checkpoint checkpoint() const { return {nodes_.size(), waiting_.size()}; }
  void roll_back(Checkpoint to) {
    nodes_.resize(to.nodes);
    waiting_.resize(to.waiting);
  }

  /// The nodes, with the one added last as the root.
  std::vector<Node> finish() {
    nodes_.push_back(waiting_.back());
    for (std::size_t i = 0; i < nodes_.size(); ++i) {
      Node& node = nodes_[i];
      node.first_child =
          node.child_count == 0 ? 0 : node.first_child - static_cast<std::int32_t>(i);
    }
    return {nodes_.begin(), nodes_.end()};
  }

 private:
  std::vector<Node> nodes_;
  std::vector<Node> waiting_;
};

}  // namespace spacklint::python
