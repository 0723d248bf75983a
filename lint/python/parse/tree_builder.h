#pragma once

#include <algorithm>
#include <vector>

#include "lint/python/syntax.h"

namespace spacklint::python {

/// Builds the nodes of a SyntaxTree from the leaves up. Until `finish`, a node's `first_child` is
/// an index, so nodes that wait for a parent may be copied.
class TreeBuilder {
 public:
  /// Has room for what a recipe of `bytes` usually needs.
  explicit TreeBuilder(std::size_t bytes) {
    nodes_.reserve(bytes / 6);
    waiting_.reserve(bytes / 32);
    heights_.reserve(bytes / 32);
  }

  /// Where the children of the next node begin.
  std::size_t mark() const { return waiting_.size(); }
  void add_leaf(Kind kind, Span span) {
    waiting_.push_back({.span = span, .kind = kind});
    heights_.push_back(0);
  }

  /// Makes everything added since `mark` the children of a new node.
  void add_parent(Kind kind, Span span, std::size_t mark) {
    Node parent{
        span, static_cast<std::int32_t>(nodes_.size()), kind,
        kind == Kind::Walrus || kind == Kind::ForIn || kind == Kind::As || kind == Kind::Other,
        static_cast<std::uint32_t>(waiting_.size() - mark)};
    std::uint32_t height = 0;
    for (std::size_t i = mark; i < waiting_.size(); ++i) {
      height = std::max(height, heights_[i] + 1);
      if (waiting_[i].binds_inline) parent.binds_inline = true;
      nodes_.push_back(waiting_[i]);
    }
    waiting_.resize(mark);
    waiting_.push_back(parent);
    heights_.resize(mark);
    heights_.push_back(height);
  }

  const Node& added_at(std::size_t mark) const { return waiting_[mark]; }
  const Node& last() const { return waiting_.back(); }
  /// The levels below the last node.
  std::size_t last_height() const { return heights_.back(); }
  /// Stands for `Node::children` until `finish`.
  std::span<const Node> children_of(const Node& node) const {
    return std::span(nodes_).subspan(node.first_child, node.child_count);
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
  /// One for each of `waiting_`.
  std::vector<std::uint32_t> heights_;
};

}  // namespace spacklint::python
