#include "lint/solve/site_rules.h"

#include "lint/solve/dependencies.h"
#include "lint/solve/variants.h"

namespace spacklint::solve {
namespace {

Literal is_met(Graph& graph, Node& node, const Site::Constraint& constraint) {
  Conjunction all;
  const Spec& spec = constraint.spec;
  if (node.role == Node::Role::Virtual && !spec.name.empty() && spec.name != node.package.name) {
    Literals ways;
    for (const Option& provider : graph.providers(node)) {
      if (provider.node->package.name != spec.name) continue;
      Conjunction way = graph.holds(*provider.node, spec);
      way.push_back(provider.chosen);
      ways.push_back(graph.formula.all_of(std::move(way)));
    }
    all = {graph.formula.any_of(std::move(ways))};
  } else {
    all = graph.holds(node, spec);
  }
  if (!constraint.is_whole) all.push_back(graph.unknown(node));
  return graph.formula.all_of(std::move(all));
}

/// An external's variants are open, but one that takes one value has no other beside it.
void forbid_other_values(Graph& graph, Node& external, const Spec& spec, Literal chosen,
                         int cause) {
  for (const VariantConstraint& variant : spec.variants) {
    for (const VariantDirective* definition :
         external.package.recipe->definitions_of(variant.name)) {
      if (definition->kind != VariantDirective::Kind::Single || !definition->when.always() ||
          variant.values.size() != 1)
        continue;
      const Literal own = has_value(graph, external, variant.name, variant.values[0]);
      for (const std::string_view value : definition->listed_values()) {
        if (const Literal other = has_value(graph, external, variant.name, value); other != own)
          graph.formula.require({chosen, other}, {}, cause);
      }
    }
  }
}

}  // namespace

void restrict_external(Graph& graph, Node& external, const std::vector<Node*>& nodes) {
  Formula& formula = graph.formula;
  const Package& package = external.package;
  const Site::Rules& rules = graph.site->rules_for(package);
  for (const Node* other : nodes) {
    if (other != &external && !package.may_have_two_nodes)
      formula.require({external.present, other->present}, {},
                      formula.add_cause({Cause::Kind::OneNode, &package}));
  }
  const bool is_banned = static_cast<bool>(rules.ban.call);
  // Spack finds a host's compilers by itself, though only the usual one can be counted on.
  if (graph.site->is_open() || package.name == kUsualCompiler ||
      (package.is_compiler() && !is_banned))
    return;
  if (rules.externals.empty()) {
    formula.require(
        {external.present}, {is_banned ? graph.allows_unlisted : graph.allows_externals},
        formula.add_cause({is_banned ? Cause::Kind::NothingToUse : Cause::Kind::Unbuildable,
                           &package, is_banned ? &rules.ban : nullptr}));
    return;
  }
  const int listed = formula.add_cause({Cause::Kind::Externals, &package, &rules.externals_line});
  Literals choices;
  for (const Spec& spec : rules.externals) {
    choices.push_back(formula.choice(external.scope, Rank::Slot, false));
    impose(graph, external, spec, {choices.back()}, listed);
    forbid_other_values(graph, external, spec, choices.back(), listed);
  }
  formula.require(std::span(&external.present, 1), choices, listed);
}

void add_demands(Graph& graph, Node& node) {
  Formula& formula = graph.formula;
  for (const Site::Demand& demand : graph.site->rules_for(node.package).demands) {
    const int cause = formula.add_cause({Cause::Kind::Configured, &node.package, &demand});
    const Literal active = formula.all_of({node.present, is_met(graph, node, demand.condition)});
    Literals met;
    Literals exclusive;
    for (const Site::Constraint& alternative : demand.alternatives) {
      met.push_back(is_met(graph, node, alternative));
      // A literal about an absent node stays open, and an open alternative would pass for met.
      formula.prefer(node.scope, Rank::Last, -met.back());
      if (alternative.spec.dependencies.empty()) exclusive.push_back(met.back());
      if (demand.is_conflict) formula.require({active, met.back()}, {}, cause);
    }
    if (demand.is_conflict) continue;
    formula.require(std::span(&active, 1), met, cause);
    if (demand.exactly_one) formula.at_most_one(active, exclusive, cause);
  }
}

}  // namespace spacklint::solve
