#include <algorithm>

#include "lint/base/strings.h"
#include "lint/solve/checks.h"
#include "lint/solve/dependencies.h"
#include "lint/solve/expansion.h"
#include "lint/solve/possible_graph.h"
#include "lint/solve/site.h"

namespace spacklint::solve {
namespace {

/// Requires that one of `reasons` holds whenever `claim` does. The search prefers the first reason.
void require_reason(Graph& graph, const Node& node, Literal claim,
                    const std::vector<Conjunction>& reasons, const Cause& cause) {
  Formula& formula = graph.formula;
  Literals options;
  // The search sets the options to false in the order of their creation, until only one is left.
  // Creating them in reverse makes it keep the first reason.
  for (auto reason = reasons.rbegin(); reason != reasons.rend(); ++reason) {
    const Literal option = options.emplace_back(formula.choice(node.scope, Rank::Last, false));
    for (const Literal literal : *reason) formula.require({option}, {literal});
  }
  formula.require(std::span(&claim, 1), options, formula.add_cause(cause));
}

/// The ways in which `node` can come to be in the graph or, with `in_root`, in the root's
/// unification set. Each way is a conjunction of literals.
std::vector<Conjunction> ways_to(Graph& graph, Node& node, bool in_root) {
  std::vector<Conjunction> ways;
  std::vector<Option> roots = graph.further_roots;
  if (graph.root_node() != nullptr) roots.push_back({kTrue, graph.root_node()});
  for (const auto& [chosen, root] : roots) {
    if (root == &node) {
      ways.push_back({chosen});
    } else if (root->role == Node::Role::Virtual) {
      ways.push_back({chosen, graph.is_provider(node, root->package.name)});
    }
  }
  for (const Package* dependent : in_root ? graph.request->linked_dependents(node.package)
                                          : graph.request->dependents(node.package)) {
    for (Node* parent : graph.nodes_of(graph.package(dependent->name))) {
      for (const Route& route : routes(graph, *parent, node.package)) {
        if (route.to != &node || (in_root && route.link->is_linked == -kTrue)) continue;
        ways.push_back({in_root ? route.link->is_linked : route.link->active, route.chosen});
        if (in_root) ways.back().push_back(in_root_set(graph, *parent));
      }
    }
  }
  return ways;
}

/// Requires that a node other than the root has a dependent. Because no graph has a cycle, this
/// guarantees a path from the root to each node.
void require_parent(Graph& graph, Node& node, bool in_root) {
  const Literal claim = in_root ? in_root_set(graph, node) : node.present;
  if (&node == graph.root_node() || !graph.formula.holds(claim)) return;
  if (!graph.formula.is_first({claim})) return;
  require_reason(graph, node, claim, ways_to(graph, node, in_root),
                 {Cause::Kind::Unreached, &node.package});
}

void require_setter(Graph& graph, Node& node, std::string_view name, const VariantState& variant) {
  Formula& formula = graph.formula;
  if (variant.is_set == 0 || !formula.holds(variant.is_set) ||
      std::ranges::any_of(variant.setters, [&](Literal each) { return formula.holds(each); }) ||
      !formula.is_first({variant.is_set}))
    return;
  for (const Package* other : graph.request->packages()) {
    if (!other->may_set(node.package.name, name)) continue;
    for (Node* setter : graph.nodes_of(graph.package(other->name))) expand(graph, *setter);
  }
  std::vector<Conjunction> reasons;
  reasons.reserve(variant.setters.size());
  for (const Literal setter : variant.setters) reasons.push_back({setter});
  const auto sticky = std::ranges::find_if(
      variant.definitions, [](const auto& definition) { return definition.directive->sticky; });
  require_reason(graph, node, variant.is_set, reasons,
                 {Cause::Kind::Sticky, &node.package, sticky->directive, name});
}

}  // namespace

void check_reasons(Graph& graph, const Model& model) {
  if (!graph.request->is_complete() ||
      (graph.site != nullptr && graph.site->has_externals_with_dependencies()))
    return;
  std::vector<Node*> roots;
  for (const Model::Top& root : model.roots()) roots.push_back(root.node);
  const std::vector<Node*> reached = model.below(roots, false);
  const std::vector<Node*> root_set = model.root_set();
  for (Node* node : graph.present_nodes()) {
    if (node->role == Node::Role::Compiler) continue;
    if (node->role == Node::Role::Virtual) {
      const bool is_needed = std::ranges::any_of(
          model.arcs(), [&](const Arc& arc) { return arc.link->to == &node->package; });
      if (!is_needed) require_parent(graph, *node, false);
      continue;
    }
    if (!contains(root_set, node)) require_parent(graph, *node, true);
    if (!contains(reached, node) && !graph.formula.holds(in_root_set(graph, *node)))
      require_parent(graph, *node, false);
    for (const auto& [name, variant] : node->variants) require_setter(graph, *node, name, variant);
  }
}

}  // namespace spacklint::solve
