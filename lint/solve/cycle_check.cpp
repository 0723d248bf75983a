#include <algorithm>

#include "lint/solve/checks.h"

namespace spacklint::solve {
namespace {

/// Finds the strongly connected components of a model, by Tarjan's method.
class CycleFinder {
 public:
  CycleFinder(Graph& graph, const Model& model)
      : graph_(graph), model_(model), visits_(graph.node_count()) {}

  bool forbid_cycles() {
    for (Node* node : model_.nodes()) {
      if (visits_[node->number].order == 0) visit(*node);
    }
    return has_cycle_;
  }

 private:
  struct Visit {
    /// From 1, and the lowest that it reaches among those on the stack.
    int order = 0;
    int lowest = 0;
    /// The `order` of its component's first node, once that is known.
    int component = 0;
  };

  void visit(Node& node) {
    Visit& own = visits_[node.number];
    own.order = own.lowest = ++visited_;
    const std::size_t first = stack_.size();
    stack_.push_back(&node);
    for (const Arc& arc : model_.arcs_from(node)) {
      const Visit& other = visits_[arc.to->number];
      if (other.order == 0) visit(*arc.to);
      if (other.component == 0) own.lowest = std::min(own.lowest, other.lowest);
    }
    if (own.lowest != own.order) return;
    const std::span<Node* const> members = std::span(stack_).subspan(first);
    for (const Node* member : members) visits_[member->number].component = own.order;
    std::vector<const Arc*> inside;
    for (const Node* member : members) {
      for (const Arc& arc : model_.arcs_from(*member)) {
        if (visits_[arc.to->number].component == own.order) inside.push_back(&arc);
      }
    }
    if (!inside.empty()) forbid_return(members, inside);
    stack_.resize(first);
  }

  /// Forbids every way along these arcs from one member back to itself. A clause for each cycle
  /// would need as many rounds as there are paths.
  void forbid_return(std::span<Node* const> members, const std::vector<const Arc*>& arcs) {
    has_cycle_ = true;
    // A node that served before has most of its clauses already.
    Node& hub = **std::ranges::max_element(members, {}, [&](const Node* member) {
      return std::pair(member->is_hub, std::ranges::count(arcs, member, &Arc::to));
    });
    hub.is_hub = true;
    const auto is_below_hub = [&](const Node& node) {
      return graph_.mark(node, "below", hub.number);
    };
    for (const Arc* arc : arcs) {
      graph_.formula.require_once(
          {arc->from == &hub ? kTrue : is_below_hub(*arc->from), arc->link->active, arc->chosen},
          {arc->to == &hub ? -kTrue : is_below_hub(*arc->to)}, Cause{Cause::Kind::Cycle});
    }
  }

  Graph& graph_;
  const Model& model_;
  std::vector<Visit> visits_;
  std::vector<Node*> stack_;
  int visited_ = 0;
  bool has_cycle_ = false;
};

}  // namespace

bool check_cycles(Graph& graph, const Model& model) {
  return CycleFinder(graph, model).forbid_cycles();
}

}  // namespace spacklint::solve
