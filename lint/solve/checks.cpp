#include "lint/solve/checks.h"

#include <algorithm>

#include "lint/solve/compilers.h"
#include "lint/solve/variants.h"

namespace spacklint::solve {
namespace {

/// Forces a propagated variant value on each node at or below `source` that has the variant and can
/// take the value.
void propagate_variant(Graph& graph, const Model& model, Node& source, const Propagation& sent) {
  const std::string kind = variant_text(sent.variant, sent.value);
  const Cause cause{Cause::Kind::Propagation, nullptr, nullptr, sent.variant};
  graph.formula.require_once({sent.active}, {graph.mark(source, kind)}, cause);
  for (Node* node : model.below({&source}, false)) {
    if (!node->is_built()) continue;
    const Literal is_bound = graph.mark(*node, kind);
    for (const Arc& arc : model.arcs_from(*node)) {
      graph.formula.require_once({is_bound, arc.link->active, arc.chosen},
                                 {graph.mark(*arc.to, kind)}, cause);
    }
    for (const auto& [definition, in_force] : variant_of(graph, *node, sent.variant).definitions) {
      if (definition->open || !definition->may_take(sent.value)) continue;
      graph.formula.require_once({is_bound, in_force},
                                 {has_value(graph, *node, sent.variant, sent.value)}, cause);
    }
  }
}

}  // namespace

void add_broken_rules(Graph& graph) {
  const Model model(graph);
  if (check_cycles(graph, model)) return;
  check_unification(graph, model);
  check_targets(graph, model);
  if (graph.site != nullptr) check_compilers(graph, model);
  for (Node* node : model.nodes()) {
    for (const Propagation& sent : node->propagations) {
      if (graph.formula.holds(sent.active)) propagate_variant(graph, model, *node, sent);
    }
  }
  if (graph.request != nullptr) check_reasons(graph, model);
}

}  // namespace spacklint::solve
