#include "lint/solve/variants.h"

#include <fmt/format.h>

#include <algorithm>

#include "lint/base/strings.h"
#include "lint/solve/conditions.h"

namespace spacklint::solve {
namespace {

using VariantKind = VariantDirective::Kind;

bool takes_one(const VariantDirective& definition) {
  return definition.kind == VariantKind::Boolean || definition.kind == VariantKind::Single;
}

/// Puts the definitions of one variant of a built node into the formula.
class VariantEncoder {
 public:
  VariantEncoder(Graph& graph, Node& node, std::string_view name, VariantState& state)
      : graph_(graph), formula_(graph.formula), node_(node), name_(name), state_(state) {}

  void encode() {
    const auto definitions = node_.package.recipe->definitions_of(name_);
    for (const VariantDirective* definition : definitions)
      state_.definitions.push_back({definition});
    state_.is_open =
        std::ranges::any_of(definitions, [](const auto* each) { return each->is_open(); });
    if (definitions.empty()) {
      state_.exists = -kTrue;
      return;
    }
    const VariantDirective& last = *definitions.back();
    const bool is_plain = last.when.always() && last.certain && last.hosts == kEveryHost;
    if (is_plain) state_.definitions = {{&last}};
    if (is_plain && last.kind == VariantKind::Boolean) {
      state_.values["False"] = -(state_.values["True"] = formula_.fresh());
    } else {
      add_values();
      if (!is_plain) add_conditions();
      for (const VariantState::Definition& definition : state_.definitions) add_rules(definition);
    }
    add_preferences(last);
    // A site has many ways to set a sticky variant.
    if (graph_.request != nullptr && graph_.site == nullptr) add_stickiness();
  }

 private:
  int cause(Cause::Kind kind, const VariantDirective& definition) {
    return formula_.add_cause({kind, &node_.package, &definition, name_});
  }

  void add_values() {
    for (const auto& [definition, in_force] : state_.definitions) {
      for (const std::string_view value : definition->listed_values()) {
        if (!state_.values.contains(value)) state_.values[value] = formula_.fresh();
      }
    }
  }

  /// Of the definitions that apply, the last is in force.
  void add_conditions() {
    // The conditions may lead back to this variant, so its literals come first.
    state_.exists = formula_.fresh();
    for (VariantState::Definition& each : state_.definitions) each.in_force = formula_.fresh();
    const int defined = cause(Cause::Kind::Variant, *state_.definitions.back().directive);
    Literal any_later = -kTrue;
    for (auto each = state_.definitions.rbegin(); each != state_.definitions.rend(); ++each) {
      const Literal holds = formula_.all_of(applies(graph_, node_, *each->directive));
      formula_.require({holds, -any_later}, {each->in_force}, defined);
      formula_.require({each->in_force}, {holds}, defined);
      formula_.require({each->in_force}, {-any_later}, defined);
      any_later = formula_.any_of({any_later, holds});
    }
    formula_.require({any_later}, {state_.exists}, defined);
    formula_.require({state_.exists}, {any_later}, defined);
    for (const auto& [value, literal] : state_.values) formula_.require({literal}, {state_.exists});
  }

  void add_rules(const VariantState::Definition& definition) {
    const VariantDirective& directive = *definition.directive;
    const Literal in_force = formula_.all_of({node_.present, definition.in_force});
    const int defined = cause(Cause::Kind::Variant, directive);
    std::map<std::string_view, std::vector<Literal>> allowed_if;
    std::map<std::string_view, int> group_of;
    for (const VariantValue& value : directive.values) {
      const std::string_view text = canonical_value(value.text->value);
      allowed_if[text].push_back(formula_.all_of(holds(graph_, node_, value.when)));
      group_of[text] = value.group;
    }
    for (const std::string_view value : directive.default_values())
      allowed_if.try_emplace(value, 1, kTrue);

    std::vector<Literal> possible;
    std::map<int, std::vector<Literal>> groups;
    for (const auto& [value, literal] : state_.values) {
      if (!directive.is_open())
        formula_.require(std::array{in_force, literal}, allowed_if[value], defined);
      if (!directive.is_open() && allowed_if[value].empty()) continue;
      possible.push_back(literal);
      // Spack lets "none" stand with no other value.
      groups[value == "none" ? -1 : group_of[value]].push_back(literal);
    }
    if (!directive.is_open()) formula_.require(std::span(&in_force, 1), possible, defined);
    if (directive.kind == VariantKind::Multi) {
      possible.clear();
      if (groups.size() < 2) return;
      for (auto& [group, members] : groups) possible.push_back(formula_.any_of(std::move(members)));
    }
    if (directive.kind != VariantKind::Unknown) formula_.at_most_one(in_force, possible, defined);
  }

  /// This comes after the conditions, so that the variants which those name are chosen first.
  void add_preferences(const VariantDirective& last) {
    std::vector<std::string_view> wanted = last.default_values();
    if (graph_.request == nullptr && last.kind == VariantKind::Boolean) wanted = {"False"};
    if (state_.exists != kTrue) formula_.prefer(node_.scope, Rank::Variant, -state_.exists);
    for (const std::string_view value : wanted) {
      if (const auto found = state_.values.find(value); found != state_.values.end())
        formula_.prefer(node_.scope, Rank::Variant, found->second);
    }
    for (const auto& [value, literal] : state_.values) {
      if (!contains(wanted, value)) formula_.prefer(node_.scope, Rank::Variant, -literal);
    }
  }

  void add_stickiness() {
    for (const auto& [directive, in_force] : state_.definitions) {
      if (!directive->sticky) continue;
      if (state_.is_set == 0) state_.is_set = formula_.choice(node_.scope, Rank::Slot, false);
      const int sticks = cause(Cause::Kind::Sticky, *directive);
      for (const std::string_view value : directive->default_values())
        formula_.require({node_.present, in_force}, {state_.is_set, state_.values[value]}, sticks);
    }
  }

  Graph& graph_;
  Formula& formula_;
  Node& node_;
  std::string_view name_;
  VariantState& state_;
};

}  // namespace

VariantState& variant_of(Graph& graph, Node& node, std::string_view name) {
  const auto [entry, is_new] = node.variants.try_emplace(name);
  if (is_new && node.is_built() && node.package.recipe->knows(kVariants))
    VariantEncoder(graph, node, name, entry->second).encode();
  return entry->second;
}

Literal has_value(Graph& graph, Node& node, std::string_view name, std::string_view value) {
  VariantState& state = variant_of(graph, node, name);
  value = canonical_value(value);
  if (const auto found = state.values.find(value); found != state.values.end())
    return found->second;
  if (!state.is_open) return -kTrue;
  Formula& formula = graph.formula;
  const Literal literal = formula.choice(node.scope, Rank::Variant, false);
  formula.require({literal}, {state.exists});
  for (const auto& [directive, in_force] : state.definitions) {
    const int cause = formula.add_cause({Cause::Kind::Variant, &node.package, directive, name});
    if (!directive->is_open()) formula.require({in_force, literal}, {}, cause);
    if (!takes_one(*directive)) continue;
    for (const auto& [other, taken] : state.values)
      formula.require({in_force, literal, taken}, {}, cause);
  }
  const auto opposite = state.values.find(value == "True" ? "False" : "True");
  if (is_one_of(value, {"True", "False"}) && opposite != state.values.end())
    formula.require({literal, opposite->second}, {});
  return state.values[value] = literal;
}

}  // namespace spacklint::solve
