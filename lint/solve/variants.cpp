#include "lint/solve/variants.h"

#include <fmt/format.h>

#include <algorithm>

#include "lint/base/strings.h"

namespace spacklint::solve {
namespace {

using VariantKind = VariantDirective::Kind;

bool takes_one(const VariantDirective& definition) {
  return definition.kind == VariantKind::Boolean || definition.kind == VariantKind::Single;
}

/// Puts the definitions of one variant of a built node into the formula.
class VariantEncoder {
 public:
  VariantEncoder(Encoder& encoder, Node& node, std::string_view name, VariantState& state)
      : encoder_(encoder), formula_(encoder.formula), node_(node), name_(name), state_(state) {}

  void encode(const VariantDefinitions& definitions) {
    const VariantDirective& last = *definitions.back();
    state_.is_open = std::ranges::any_of(definitions, &VariantDirective::is_open);
    const bool is_plain = last.when.always() && last.certain && last.hosts == kEveryHost;
    for (const VariantDirective* definition :
         std::span(definitions).last(is_plain ? 1 : definitions.size()))
      state_.definitions.push_back({definition});
    if (is_plain && last.kind == VariantKind::Boolean) {
      state_.values["False"] = -(state_.values["True"] = formula_.fresh());
    } else {
      // The variant's literals are created before its conditions are encoded, because those may
      // refer back to this variant.
      add_literals(is_plain);
      encoder_.encode_soon([copy = *this, is_plain]() mutable {
        if (!is_plain) copy.add_conditions();
        for (const VariantState::Definition& each : copy.state_.definitions) copy.add_rules(each);
      });
    }
    if (node_.scope != Formula::kNoScope) add_preferences(last);
    if (encoder_.heeds_sticky) add_stickiness();
  }

  /// Creates the literal for a value that no definition lists, but that an open definition may
  /// accept.
  Literal add_unlisted(std::string_view value) {
    const Literal literal = formula_.choice(node_.scope, Rank::Variant, false);
    formula_.require({literal}, {state_.exists});
    for (const auto& [directive, in_force] : state_.definitions) {
      const int defined = cause(Cause::Kind::Variant, *directive);
      if (!directive->is_open()) formula_.require({in_force, literal}, {}, defined);
      if (!takes_one(*directive)) continue;
      for (const auto& [other, taken] : state_.values)
        formula_.require({in_force, literal, taken}, {}, defined);
    }
    const auto opposite = state_.values.find(value == "True" ? "False" : "True");
    if (is_one_of(value, {"True", "False"}) && opposite != state_.values.end())
      formula_.require({literal, opposite->second}, {});
    return state_.values[value] = literal;
  }

 private:
  /// Returns the cause for a definition's clauses. In a `Graph`, each definition has its own cause,
  /// so that a proof shows the one that matters. A lenient encoder has one cause for the variant,
  /// and its findings show all definitions.
  int cause(Cause::Kind kind, const VariantDirective& definition) {
    if (!encoder_.is_lenient) return encoder_.add_cause(node_, kind, &definition, name_);
    if (state_.cause == sat::kNoCause)
      state_.cause = encoder_.add_cause(node_, kind, state_.definitions.back().directive, name_);
    return state_.cause;
  }

  void add_literals(bool is_plain) {
    for (const auto& [definition, in_force] : state_.definitions) {
      for (const std::string_view value : definition->listed_values()) {
        if (Literal& literal = state_.values[value]; literal == 0) literal = formula_.fresh();
      }
    }
    if (state_.values.contains("True") && state_.values.contains("False") && encoder_.is_lenient)
      formula_.require({state_.values["True"], state_.values["False"]}, {});
    if (is_plain) return;
    state_.exists = formula_.fresh();
    for (VariantState::Definition& each : state_.definitions) each.in_force = formula_.fresh();
  }

  /// Encodes when the variant exists and which definition is in force: the last of those whose
  /// conditions hold.
  void add_conditions() {
    const int defined = cause(Cause::Kind::Variant, *state_.definitions.back().directive);
    Literal any_later = -kTrue;
    for (auto each = state_.definitions.rbegin(); each != state_.definitions.rend(); ++each) {
      const Literal holds = formula_.all_of(encoder_.applies(node_, *each->directive));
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
    struct Listed {
      std::string_view value;
      Literal is_allowed;
      int group;
    };
    std::vector<Listed> listed;
    listed.reserve(directive.values.size() + 1);
    for (const VariantValue& value : directive.values) {
      listed.push_back(
          {canonical_value(value.text->value),
           value.when.always() ? kTrue : formula_.all_of(encoder_.holds(node_, value.when)),
           value.group});
    }
    for (const std::string_view value : directive.default_values()) {
      if (std::ranges::find(listed, value, &Listed::value) == listed.end())
        listed.push_back({value, kTrue, 0});
    }
    std::ranges::stable_sort(listed, {}, &Listed::value);

    Literals possible;
    std::map<int, Literals> groups;
    auto next = listed.begin();
    for (const auto& [value, literal] : state_.values) {
      Literals allowed_if;
      int group = 0;
      while (next != listed.end() && next->value < value) ++next;
      for (; next != listed.end() && next->value == value; ++next) {
        allowed_if.push_back(next->is_allowed);
        group = next->group;
      }
      if (!directive.is_open())
        formula_.require(std::array{in_force, literal}, allowed_if, defined);
      if (!directive.is_open() && allowed_if.empty()) continue;
      possible.push_back(literal);
      // Spack does not allow "none" together with any other value, so it gets a group of its own.
      if (directive.kind == VariantKind::Multi)
        groups[value == "none" ? -1 : group].push_back(literal);
    }
    if (!directive.is_open()) formula_.require(std::span(&in_force, 1), possible, defined);
    if (directive.kind == VariantKind::Multi) {
      possible.clear();
      if (groups.size() < 2) return;
      for (auto& [group, members] : groups) possible.push_back(formula_.any_of(std::move(members)));
    }
    if (directive.kind != VariantKind::Unknown) formula_.at_most_one(in_force, possible, defined);
  }

  /// Tells the search which values to try first. It is called after the conditions are encoded, so
  /// that the variants which those name are decided first.
  void add_preferences(const VariantDirective& last) {
    std::vector<std::string_view> wanted = last.default_values();
    if (!encoder_.prefers_defaults && last.kind == VariantKind::Boolean) wanted = {"False"};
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
      const Literal is_free = encoder_.frees_sticky(node_, name_);
      if (is_free == 0 && state_.is_set == 0)
        state_.is_set = formula_.choice(node_.scope, Rank::Slot, false);
      const int sticks = cause(Cause::Kind::Sticky, *directive);
      for (const std::string_view value : directive->default_values())
        formula_.require({node_.present, in_force},
                         {is_free != 0 ? is_free : state_.is_set, state_.values[value]}, sticks);
    }
  }

  Encoder& encoder_;
  Formula& formula_;
  Node& node_;
  std::string_view name_;
  VariantState& state_;
};

}  // namespace

VariantState& variant_of(Encoder& encoder, Node& node, std::string_view name) {
  const auto [entry, is_new] = node.variants.try_emplace(name);
  VariantState& state = entry->second;
  if (!is_new) return state;
  const Outline* recipe = node.package.outline;
  const bool is_known = node.is_built() && recipe != nullptr && recipe->knows(kVariants);
  if (const VariantDefinitions definitions =
          is_known ? recipe->definitions_of(name) : VariantDefinitions();
      !definitions.empty()) {
    VariantEncoder(encoder, node, name, state).encode(definitions);
  } else if (encoder.is_lenient) {
    state.exists = encoder.unknown(node);
  } else if (is_known) {
    state.is_open = false;
    state.exists = -kTrue;
  }
  return state;
}

Literal has_value(Encoder& encoder, Node& node, std::string_view name, std::string_view value) {
  VariantState& state = variant_of(encoder, node, name);
  value = canonical_value(value);
  if (const auto found = state.values.find(value); found != state.values.end())
    return found->second;
  if (state.is_open) return VariantEncoder(encoder, node, name, state).add_unlisted(value);
  if (!encoder.is_lenient) return -kTrue;
  Literal& literal = state.free_values[value];
  return literal != 0 ? literal : literal = encoder.unknown(node);
}

}  // namespace spacklint::solve
