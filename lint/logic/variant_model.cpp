#include "lint/logic/variant_model.h"

#include <algorithm>
#include <array>
#include <utility>

#include "lint/base/strings.h"
#include "lint/recipe/module.h"

namespace spacklint::logic {

using VariantKind = VariantDirective::Kind;

VariantModel::VariantModel(const Recipe* recipe, std::string_view name)
    : recipe_(recipe), name_(name) {
  if (recipe == nullptr || !recipe->knows(kVariants) || !recipe->variant_filter.may_have(name))
    return;
  for (const VariantDirective* directive : recipe->variants) {
    if (directive->name->value == name) definitions_.push_back({directive});
  }
  const auto is_unsure = [](const Definition& definition) {
    const VariantDirective& directive = *definition.directive;
    // The table of base classes leaves conditions out, which `open` allows for.
    return directive.kind == VariantKind::Unknown || directive.when.partly_unknown ||
           (!directive.certain && !is_built_in_file(*directive.call.file));
  };
  if (std::any_of(definitions_.begin(), definitions_.end(), is_unsure)) definitions_.clear();
}

Literal VariantModel::has_value(Cnf& cnf, std::string_view value) {
  if (const auto found = values_.find(value); found != values_.end()) return found->second;
  const bool is_allowed =
      definitions_.empty() ||
      std::any_of(definitions_.begin(), definitions_.end(),
                  [&](const Definition& d) { return d.directive->allows(value); });
  Literal& literal = (is_allowed ? values_ : free_values_)[value];
  if (literal == 0) literal = cnf.fresh();
  return literal;
}

Literal VariantModel::exists(Cnf& cnf) {
  if (exists_ == 0) exists_ = cnf.fresh();
  return exists_;
}

bool VariantModel::open(Cnf& cnf, const ConditionOf& condition_of) {
  if (std::exchange(opened_, true)) return false;
  for (Definition& definition : definitions_) {
    const VariantDirective& directive = *definition.directive;
    definition.applies = directive.certain ? condition_of(directive, nullptr) : cnf.fresh();
    for (const VariantValue& value : directive.values) {
      definition.allowed.push_back(value.when.always() ? kTrue : condition_of(directive, &value));
      if (!value.when.always()) has_value(cnf, value.text->value);
    }
  }
  return true;
}

void VariantModel::add_definition(Cnf& cnf, const Definition& definition, Literal in_force,
                                  int cause) const {
  const VariantDirective& directive = *definition.directive;
  std::vector<Literal> chosen;
  std::map<int, std::vector<Literal>> groups;
  std::size_t listed = 0;
  std::vector<Literal> allowed;
  for (const auto& [name, literal] : values_) {
    chosen.push_back(literal);
    allowed.clear();
    int group = 0;
    for (std::size_t i = 0; i < directive.values.size(); ++i) {
      if (directive.values[i].text->value != name) continue;
      allowed.push_back(definition.allowed[i]);
      group = directive.values[i].group;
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
    for (auto& [group, members] : groups) chosen.push_back(cnf.any_of(std::move(members)));
  }
  if (directive.kind != VariantKind::Boolean) cnf.at_most_one(in_force, chosen, cause);
}

void VariantModel::finish(Cnf& cnf, Literal present, Layer layer) const {
  if (values_.contains("True") && values_.contains("False"))
    cnf.require({values_.at("True"), values_.at("False")}, {});
  if (exists_ != 0) {
    for (const auto& [name, literal] : values_) cnf.require({literal}, {exists_});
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
  for (const auto& [name, literal] : values_) cnf.require({none_later, literal}, {}, cause);
  if (exists_ != 0) cnf.require({none_later, exists_}, {}, cause);
}

}  // namespace spacklint::logic
