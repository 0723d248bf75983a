#include "lint/base/components.h"
#include "lint/solve/checks.h"

namespace spacklint::solve {
namespace {

/// Picks one of `members` as the hub, and forbids every path along `arcs` from the hub back to
/// itself. A clause for each cycle would need as many rounds of search as there are paths.
void forbid_return(Graph& graph, const std::vector<Node*>& members,
                   const std::vector<const Arc*>& arcs) {
  // Prefer a node that has been the hub before, because most of its clauses exist already.
  Node& hub = **std::ranges::max_element(members, {}, [&](const Node* member) {
    return std::pair(member->is_hub, std::ranges::count(arcs, member, &Arc::to));
  });
  hub.is_hub = true;
  const auto is_below_hub = [&](const Node& node) { return graph.mark(node, "below", hub.number); };
  for (const Arc* arc : arcs) {
    graph.formula.require_once(
        {arc->from == &hub ? kTrue : is_below_hub(*arc->from), arc->link->active, arc->chosen},
        {arc->to == &hub ? -kTrue : is_below_hub(*arc->to)}, Cause{Cause::Kind::Cycle});
  }
}

}  // namespace

bool check_cycles(Graph& graph, const Model& model) {
  bool has_cycle = false;
  const auto successors = [&](std::size_t number) {
    SmallVector<std::size_t, 32> numbers;
    for (const Arc& arc : model.arcs_from(graph.node(number))) numbers.push_back(arc.to->number);
    return numbers;
  };
  const auto close = [&](std::span<const std::size_t> numbers) {
    std::vector<const Arc*> inside;
    for (const std::size_t number : numbers) {
      for (const Arc& arc : model.arcs_from(graph.node(number))) {
        if (contains(numbers, static_cast<std::size_t>(arc.to->number))) inside.push_back(&arc);
      }
    }
    if (inside.empty()) return;
    std::vector<Node*> members;
    for (const std::size_t number : numbers) members.push_back(&graph.node(number));
    forbid_return(graph, members, inside);
    has_cycle = true;
  };
  ComponentFinder finder(graph.node_count(), successors, close);
  for (const Node* node : model.nodes()) finder.visit(node->number);
  return has_cycle;
}

}  // namespace spacklint::solve
