#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <vector>

namespace spacklint {

/// Finds the strongly connected components of a graph whose nodes are numbered from 0, by Tarjan's
/// method. `successors(node)` gives a range of node numbers. `close(members)` is called for each
/// component, after it was called for every other component that is reachable from that one.
template <typename Successors, typename Close>
class ComponentFinder {
 public:
  ComponentFinder(std::size_t count, Successors successors, Close close)
      : visits_(count), successors_(successors), close_(close) {}

  /// Finds the components that `node` can reach, and that were not found before.
  void visit(std::size_t node) {
    Visit& own = visits_[node];
    if (own.order != 0) return;
    own.order = own.lowest = ++visited_;
    const std::size_t first = stack_.size();
    stack_.push_back(node);
    for (const std::size_t next : successors_(node)) {
      visit(next);
      if (!visits_[next].is_closed) own.lowest = std::min(own.lowest, visits_[next].lowest);
    }
    if (own.lowest != own.order) return;
    const std::span<const std::size_t> members = std::span(stack_).subspan(first);
    for (const std::size_t member : members) visits_[member].is_closed = true;
    close_(members);
    stack_.resize(first);
  }

 private:
  struct Visit {
    /// The node's place in the order of visits, from 1.
    std::size_t order = 0;
    /// Tarjan's low-link: the lowest `order` among the nodes that this node can reach and whose
    /// component is not yet complete.
    std::size_t lowest = 0;
    bool is_closed = false;
  };

  std::vector<Visit> visits_;
  std::vector<std::size_t> stack_;
  std::size_t visited_ = 0;
  Successors successors_;
  Close close_;
};

}  // namespace spacklint
