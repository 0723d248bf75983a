#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "lint/base/small_vector.h"
#include "lint/python/syntax.h"

namespace spacklint::python {

/// Builds the nodes of a SyntaxTree from the leaves up. Until `finish`, a node's `first_child` is
/// an absolute index and not a relative offset, so nodes that wait for a parent may be copied.
class TreeBuilder {
 public:
  /// The current position among the nodes that have no parent yet. Pass it to `add_parent` to make
  /// the nodes added after it the children.
  std::size_t mark() const { return waiting_.size(); }

  void add_leaf(Kind kind, Span span) { waiting_.push_back({.span = span, .kind = kind}); }

  /// Makes everything added since `mark` the children of a new node, and returns the height of that
  /// node's subtree.
  std::size_t add_parent(Kind kind, Span span, std::size_t mark) {
    const auto children = std::span(waiting_).subspan(mark);
    Subtree made{
        static_cast<std::uint32_t>(mark), children.empty() ? 0U : 1U,
        kind == Kind::Walrus || kind == Kind::ForIn || kind == Kind::As || kind == Kind::Other};
    for (; !subtrees_.empty() && subtrees_.back().position >= mark; subtrees_.pop_back()) {
      made.height = std::max(made.height, subtrees_.back().height + 1);
      made.binds_inline |= subtrees_.back().binds_inline;
    }
    subtrees_.push_back(made);
    const Node parent{span, static_cast<std::int32_t>(nodes_.size()), kind, made.binds_inline,
                      static_cast<std::uint32_t>(children.size())};
    nodes_.append(children);
    waiting_.truncate(mark);
    waiting_.push_back(parent);
    return made.height;
  }

  const Node& added_at(std::size_t mark) const { return waiting_[mark]; }
  const Node& last() const { return waiting_.back(); }
  /// The children of `node`. Use this in place of `Node::children`, which works only after
  /// `finish`.
  std::span<const Node> children_of(const Node& node) const {
    return std::span(nodes_).subspan(node.first_child, node.child_count);
  }

  /// The nodes, with the one added last as the root.
  std::vector<Node> finish() {
    nodes_.push_back(waiting_.back());
    std::int32_t index = 0;
    for (Node& node : nodes_) node.first_child -= index++;
    return {nodes_.begin(), nodes_.end()};
  }

 private:
  /// Facts about a node of `waiting_` that is not a leaf.
  struct Subtree {
    std::uint32_t position;
    std::uint32_t height;
    bool binds_inline;
  };

  SmallVector<Node, 1024> nodes_;
  SmallVector<Node, 128> waiting_;
  SmallVector<Subtree, 128> subtrees_;
};

}  // namespace spacklint::python
