#include <algorithm>
#include <optional>

#include "lint/solve/checks.h"

namespace spacklint::solve {
namespace {

class TargetChecker {
 public:
  TargetChecker(Graph& graph, const Model& model)
      : graph_(graph), model_(model), allowed_(graph.node_count()) {}

  /// If the model leaves some node without any possible target, adds a clause that forbids the
  /// combination which causes that.
  void check() {
    for (const Node* node : model_.nodes()) allowed(*node);
    if (stuck_ != nullptr)
      graph_.formula.require_once(reasons(*stuck_), {}, Cause{Cause::Kind::Targets});
  }

 private:
  /// A fact of the model that restricts a node's target to a set.
  struct Bound {
    TargetSet targets;
    /// The bound's cause, if that is a target of the node itself.
    Literal literal = 0;
    /// The bound's cause, if that is a target of a dependency.
    const Arc* arc = nullptr;
  };

  static TargetSet intersection(const std::vector<Bound>& bounds) {
    TargetSet common = every_target();
    for (const Bound& bound : bounds) common &= bound.targets;
    return common;
  }

  std::vector<Bound> bounds_of(const Node& node) {
    std::vector<Bound> bounds;
    bounds.reserve(node.targets.size());
    for (const auto& [targets, literal] : node.targets) {
      bounds.push_back(graph_.formula.holds(literal) ? Bound{targets, literal}
                                                     : Bound{~targets, -literal});
    }
    for (const Arc& arc : model_.arcs_from(node)) {
      if (arc.is_linked && allowed(*arc.to) != every_target())
        bounds.push_back({with_descendants(allowed(*arc.to)), 0, &arc});
    }
    return bounds;
  }

  const TargetSet& allowed(const Node& node) {
    std::optional<TargetSet>& known = allowed_[node.number];
    if (known) return *known;
    known = intersection(bounds_of(node));
    if (known->none() && stuck_ == nullptr) stuck_ = &node;
    return *known;
  }

  /// Returns literals that hold in the model, or follow from it, and that together restrict the
  /// node to its `allowed` targets.
  Conjunction reasons(const Node& node) {
    std::vector<Bound> bounds = bounds_of(node);
    for (std::size_t i = bounds.size(); i-- > 0;) {
      std::vector<Bound> fewer = bounds;
      fewer.erase(fewer.begin() + static_cast<std::ptrdiff_t>(i));
      if (intersection(fewer) == allowed(node)) bounds = std::move(fewer);
    }
    Conjunction literals;
    for (const Bound& bound : bounds) {
      literals.push_back(bound.literal);
      if (bound.arc == nullptr) continue;
      literals.back() = graph_.mark(node, bound.targets.to_string());
      Conjunction below = reasons(*bound.arc->to);
      below.append(Conjunction{bound.arc->link->is_linked, bound.arc->chosen});
      graph_.formula.require_once(below, {literals.back()}, Cause{Cause::Kind::Targets});
    }
    return literals;
  }

  Graph& graph_;
  const Model& model_;
  std::vector<std::optional<TargetSet>> allowed_;
  /// The first node that has no possible target left, or null. Every node below it still has one.
  const Node* stuck_ = nullptr;
};

}  // namespace

void check_targets(Graph& graph, const Model& model) {
  const auto is_unusual = [&](const Node* node) {
    return std::ranges::any_of(node->targets, [&](const auto& each) {
      return graph.formula.holds(each.second) != each.first[graph.usual_target];
    });
  };
  if (std::ranges::any_of(model.nodes(), is_unusual)) TargetChecker(graph, model).check();
}

}  // namespace spacklint::solve
