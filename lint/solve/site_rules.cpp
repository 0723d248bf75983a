#include "lint/solve/site_rules.h"

#include "lint/base/strings.h"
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

}  // namespace

void make_external(Graph& graph, Node& node, const ListedExternal& external, Literal chosen) {
  Formula& formula = graph.formula;
  const Package& package = node.package;
  const int listed = formula.add_cause(
      {Cause::Kind::Externals, &package, &graph.site->rules_for(package).externals_line});
  node.externals.emplace_back(chosen, &external);
  impose(graph, node, external.spec, {chosen}, listed);
  for (const auto& [name, own] : external.values) {
    std::vector<std::string_view> all = own;
    for (const VariantDirective* definition : package.recipe->definitions_of(name))
      std::ranges::copy(definition->listed_values(), std::back_inserter(all));
    sort_unique(all);
    for (const std::string_view value : all) {
      formula.require({chosen},
                      {has_value(graph, node, name, value) * (contains(own, value) ? 1 : -1)},
                      listed);
    }
  }
}

void restrict_external(Graph& graph, Node& external, const std::vector<Node*>& nodes) {
  Formula& formula = graph.formula;
  const Package& package = external.package;
  const Site::Rules& rules = graph.site->rules_for(package);
  for (const Node* other : nodes) {
    if (other != &external && package.most_nodes == 1)
      formula.require({external.present, other->present}, {},
                      formula.add_cause({Cause::Kind::OneNode, &package}));
  }
  const bool is_banned = static_cast<bool>(rules.ban.call);
  const bool is_listed_compiler = graph.site->lists_every(package);
  // Leave the external unrestricted if the host may have others than those listed. Spack detects a
  // host's compilers by itself, though only gcc can be counted on.
  if (!is_listed_compiler && (graph.site->is_open() || package.name == kUsualCompiler ||
                              (package.is_compiler() && !is_banned)))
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
  for (const ListedExternal& each : rules.externals) {
    choices.push_back(formula.choice(external.scope, Rank::Slot, false));
    make_external(graph, external, each, choices.back());
  }
  if (is_listed_compiler) {
    choices.push_back(formula.choice(external.scope, Rank::Slot, false));
    external.externals.emplace_back(choices.back(), nullptr);
    formula.require({choices.back()}, {graph.allows_unlisted}, listed);
  }
  formula.require(std::span(&external.present, 1), choices, listed);
  formula.at_most_one(kTrue, choices);
}

Literal external_depends_on(Graph& graph, Node& node, const Spec& dependency) {
  const Literal holds = graph.unknown(node);
  for (const auto& [chosen, external] : node.externals) {
    if (external == nullptr || external->may_depend_on(dependency, graph.catalog)) continue;
    graph.formula.require({chosen, holds}, {},
                          graph.formula.add_cause({Cause::Kind::BareExternal, &node.package,
                                                   &graph.site->dependencies_line(*external)}));
  }
  return holds;
}

void add_demands(Graph& graph, Node& node) {
  // Before Spack 1.0, a compiler was not a package, and a recipe's requirements did not constrain
  // the compilers of its externals.
  const bool is_current = graph.site->contents.is_at_least("1.0");
  if (node.role == Node::Role::Compiler && !is_current) return;
  if (!node.externals.empty() && is_current) {
    for (const RequirementDirective* requirement : node.package.recipe->requirements)
      graph.add_requirement(node, *requirement);
  }
  Formula& formula = graph.formula;
  for (const Site::Demand& demand : graph.site->rules_for(node.package).demands) {
    const int cause = formula.add_cause({Cause::Kind::Configured, &node.package, &demand});
    const Literal active = formula.all_of({node.present, is_met(graph, node, demand.condition)});
    Literals met;
    Literals exclusive;
    for (const Site::Constraint& alternative : demand.alternatives) {
      met.push_back(is_met(graph, node, alternative));
      // Make the search decide this literal. One about an absent node would stay unassigned, and
      // the requirement would then look satisfied.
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
