#include "lint/logic/variant_model.h"

#include <algorithm>
#include <array>
#include <map>
#include <utility>

#include "lint/base/strings.h"
#include "lint/recipe/module.h"

namespace spacklint::logic {

using VariantKind = VariantDirective::Kind;

VariantModel::VariantModel(const PackageFacts* recipe, std::string_view name)
    : recipe_(recipe), name_(name) {
  if (recipe == nullptr || !recipe->knows(kVariants)) return;
  for (const VariantDirective* directive : recipe->definitions_of(name))
    definitions_.push_back({directive});
  const auto is_unsure = [](const Definition& definition) {
    const VariantDirective& directive = *definition.directive;
    // The table of base classes leaves conditions out, which `open` allows for.
    return directive.kind == VariantKind::Unknown || directive.when.partly_unknown ||
           (!directive.certain && !is_built_in_file(*directive.call.file));
  };
  if (std::any_of(definitions_.begin(), definitions_.end(), is_unsure)) definitions_.clear();
}

Literal VariantModel::literal_in(const Values& values, std::string_view name, std::uint32_t hash) {
  for (const Value& value : values) {
    if (value.hash == hash && same_text(value.name, name)) return value.literal;
  }
  return 0;
}

Literal VariantModel::has_value(Cnf& cnf, std::string_view value) {
  const std::uint32_t hash = short_hash_of(value);
  for (const Values* values : {&values_, &free_values_}) {
    if (const Literal known = literal_in(*values, value, hash); known != 0) return known;
  }
  const bool is_allowed =
      definitions_.empty() || std::ranges::any_of(definitions_, [&](const Definition& definition) {
        return definition.directive->allows(value);
      });
  return (is_allowed ? values_ : free_values_).push_back({value, hash, cnf.fresh()}).literal;
}

Literal VariantModel::exists(Cnf& cnf) {
  if (exists_ == 0) exists_ = cnf.fresh();
  return exists_;
}

void VariantModel::open(Cnf& cnf, const ConditionOf& condition_of) {
  opened_ = true;
  for (Definition& definition : definitions_) {
    const VariantDirective& directive = *definition.directive;
    definition.applies = directive.certain ? condition_of(directive, nullptr) : cnf.fresh();
    for (const VariantValue& value : directive.values) {
      definition.allowed.push_back(value.when.always() ? kTrue : condition_of(directive, &value));
      if (!value.when.always()) has_value(cnf, value.text->value);
    }
  }
}

void VariantModel::add_definition(Cnf& cnf, const Definition& definition, Literal in_force,
                                  int cause) const {
  const VariantDirective& directive = *definition.directive;
  Conjunction chosen;
  std::map<int, Conjunction> groups;
  std::size_t listed = 0;
  for (const auto& [name, hash, literal] : values_) {
    chosen.push_back(literal);
    Conjunction allowed;
    int group = 0;
    for (const VariantValue& value : directive.values) {
      if (!same_text(value.text->value, name)) continue;
      allowed.push_back(definition.allowed[&value - directive.values.data()]);
      group = value.group;
    }
    listed += allowed.size();
    if (directive.kind == VariantKind::Multi && allowed.size() == 1)
      groups[group].push_back(literal);
    if (!directive.open) cnf.require(std::array{in_force, literal}, allowed, cause);
  }
  // A value that nothing asks about is always there to be chosen.
  if (!directive.open && listed == directive.values.size())
    cnf.require(std::span(&in_force, 1), chosen, cause);
  if (directive.kind == VariantKind::Multi) {
    chosen.clear();
    if (groups.size() < 2) return;
    for (const auto& [group, members] : groups) chosen.push_back(cnf.any_of(members));
  }
  if (directive.kind != VariantKind::Boolean) cnf.at_most_one(in_force, chosen, cause);
}

void VariantModel::finish(Cnf& cnf, Literal present, Layer layer) {
  std::ranges::sort(values_, comes_before, &Value::name);
  const Literal enabled = literal_in(values_, "True", short_hash_of("True"));
  const Literal disabled = literal_in(values_, "False", short_hash_of("False"));
  if (enabled != 0 && disabled != 0) cnf.require({enabled, disabled}, {});
  if (exists_ != 0) {
    for (const Value& value : values_) cnf.require({value.literal}, {exists_});
  }
  if (definitions_.empty()) return;
  const int cause = cnf.add_cause({layer, recipe_, definitions_.back().directive, name_});
  // Of the definitions that apply, the last is in force.
  Literal none_later = present;
  for (auto definition = definitions_.rbegin(); definition != definitions_.rend(); ++definition) {
    const Literal in_force = cnf.all_of({none_later, definition->applies});
    if (in_force != -kTrue) add_definition(cnf, *definition, in_force, cause);
    if (exists_ != 0) cnf.require({in_force}, {exists_}, cause);
    none_later = cnf.all_of({none_later, -definition->applies});
  }
  for (const Value& value : values_) cnf.require({none_later, value.literal}, {}, cause);
  if (exists_ != 0) cnf.require({none_later, exists_}, {}, cause);
}

}  // namespace spacklint::logic
