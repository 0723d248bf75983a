#include "lint/solve/model.h"

#include <algorithm>

namespace spacklint::solve {
namespace {

/// Returns the option that is chosen in the current model. If that is a virtual, it returns the
/// virtual's chosen provider.
Option chosen_among(const Formula& formula, const std::vector<Option>& options) {
  for (const Option& option : options) {
    if (!formula.holds(option.chosen)) continue;
    const bool is_virtual = option.node->role == Node::Role::Virtual;
    return is_virtual ? chosen_among(formula, option.node->providers) : option;
  }
  return {};
}

}  // namespace

Model::Model(Graph& graph) : nodes_(graph.present_nodes()), ranges_(graph.node_count()) {
  std::vector<Option> asked;
  if (graph.root_node() != nullptr) asked.push_back({graph.is_root(), &graph.root()});
  std::ranges::copy_if(graph.further_roots, std::back_inserter(asked),
                       [&](const Option& root) { return graph.formula.holds(root.chosen); });
  for (const Option& root : asked) {
    const Option meant = chosen_among(graph.formula, {{kTrue, root.node}});
    roots_.push_back({meant.node, {root.chosen, meant.chosen}});
  }
  std::erase_if(nodes_, [](const Node* node) { return node->role > Node::Role::External; });
  for (Node* node : nodes_) {
    const std::size_t first = arcs_.size();
    for (const auto& [name, link] : node->links) {
      if (!graph.formula.holds(link.active)) continue;
      const Option option = chosen_among(graph.formula, link.options);
      if (option.node != nullptr)
        arcs_.push_back(
            {node, option.node, &link, option.chosen, graph.formula.holds(link.is_linked)});
    }
    ranges_[node->number] = Span::of(first, arcs_.size());
  }
}

std::span<const Arc> Model::arcs_from(const Node& node) const {
  return arcs().subspan(ranges_[node.number].begin, ranges_[node.number].size());
}

std::vector<Node*> Model::root_set() const {
  std::vector<Node*> starts(roots_.size());
  std::ranges::transform(roots_, starts.begin(), &Top::node);
  return below(starts, true);
}

std::vector<Node*> Model::below(const std::vector<Node*>& starts, bool linked_only) const {
  std::vector<Node*> found;
  std::vector<bool> is_found(ranges_.size());
  const auto add = [&](Node* node) {
    if (!is_found[node->number]) found.push_back(node);
    is_found[node->number] = true;
  };
  std::ranges::for_each(starts, add);
  // NOLINTNEXTLINE(modernize-loop-convert): `found` grows in the loop.
  for (std::size_t i = 0; i < found.size(); ++i) {
    for (const Arc& arc : arcs_from(*found[i])) {
      if (arc.is_linked || !linked_only) add(arc.to);
    }
  }
  return found;
}

}  // namespace spacklint::solve
