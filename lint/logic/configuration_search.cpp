#include "lint/logic/configuration_search.h"

#include <algorithm>

#include "lint/base/strings.h"
#include "lint/logic/witness_spec.h"

#include "lint/facts/condition.h"
#include "lint/solve/variants.h"

namespace spacklint {

using solve::kTrue;
using solve::Literal;
namespace {

std::vector<std::string_view> defaults_of(const Recipe& recipe, std::string_view variant) {
  auto definitions = recipe.definitions_of(variant);
  // Keep only the definitions for the first host, which is Linux on x86_64.
  definitions.erase_if([](const VariantDirective* each) { return (each->hosts & 1U) == 0; });
  return definitions.empty() ? std::vector<std::string_view>()
                             : definitions.back()->default_values();
}

}  // namespace

ConfigurationSearch::ConfigurationSearch(const Recipe& recipe, const Index& index,
                                         const MethodUses& methods,
                                         solve::Neighbourhood::Depth depth)
    : recipe_(recipe),
      near_(recipe, index, depth),
      guards_(near_.formula, methods,
              [this](const SpecUse* test) { return test != nullptr ? of(*test) : Bounds(); }) {}

bool ConfigurationSearch::is_plain_variant(std::string_view name) const {
  const auto definitions = recipe_.definitions_of(name);
  const auto is_plain = [](const VariantDirective* variant) {
    return variant->certain && variant->kind != VariantDirective::Kind::Unknown &&
           !variant->when.partly_unknown &&
           std::ranges::all_of(variant->when.parts, [](const SpecText& part) {
             return part.spec() != nullptr && part.spec()->dependencies.empty();
           });
  };
  return recipe_.knows(kVariants) && !definitions.empty() &&
         std::ranges::all_of(definitions, is_plain);
}

bool ConfigurationSearch::is_understood(const VariantConstraint& variant) const {
  using Form = VariantConstraint::Form;
  const auto definitions = recipe_.definitions_of(variant.name);
  const auto is_allowed = [&](std::string_view value) {
    return std::ranges::any_of(definitions,
                               [&](const VariantDirective* each) { return each->allows(value); });
  };
  return !variant.propagates && variant.form != Form::Exactly && is_plain_variant(variant.name) &&
         (!variant.is_boolean() || is_allowed("True")) &&
         std::ranges::all_of(variant.values, is_allowed);
}

Bounds ConfigurationSearch::of(const Spec* spec) {
  if (spec == nullptr || (!spec->name.empty() && spec->name != recipe_.name)) return {};
  if (const Bounds* known = specs_.find(spec)) return *known;
  if (spec->versions.has_git_ref() || spec->versions.matches_nothing()) return {};
  const auto is_odd_variant = [&](const VariantConstraint& each) { return !is_understood(each); };
  const auto is_odd_setting = [](const Setting& setting) {
    return setting.kind != Setting::Kind::Platform &&
           (setting.kind != Setting::Kind::Target || !targets_in(setting.value));
  };
  const Spec* understood = spec;
  if (!spec->dependencies.empty() || std::ranges::any_of(spec->variants, is_odd_variant) ||
      std::ranges::any_of(spec->settings, is_odd_setting)) {
    Spec& part = understood_parts_.emplace_back(*spec);
    part.dependencies.clear();
    std::erase_if(part.variants, is_odd_variant);
    std::erase_if(part.settings, is_odd_setting);
    understood = &part;
  }

  const Literal holds = near_.formula.all_of(near_.holds(near_.root(), *understood));
  return specs_[spec] = {understood == spec ? holds : -kTrue, holds};
}

Literal ConfigurationSearch::has_value(std::string_view variant, std::string_view value) {
  return solve::has_value(near_, near_.root(), variant, value);
}

Bounds ConfigurationSearch::of(const SpecUse& test) {
  if (test.kind == SpecUse::Kind::FlagName)
    return Bounds::exactly(
        flag_names_.is(near_.formula, solve::Formula::kNoScope, test.text->value));
  const bool is_understood =
      test.receiver.is_own() && (test.variant == nullptr || is_plain_variant(test.variant->value));
  return is_understood ? of(condition_of(test, recipe_)) : Bounds();
}

Literal ConfigurationSearch::surely_reaches(const Reach& reach) {
  Conjunction all = {guards_.of(reach.guard).must, guards_.of(reach.entry->chosen).must};
  if (!reach.entry->build_system.empty())
    all.push_back(is_plain_variant("build_system")
                      ? has_value("build_system", reach.entry->build_system)
                      : -kTrue);
  return near_.formula.all_of(all);
}

Literal ConfigurationSearch::may_apply(const Directive& directive) {
  Conjunction all;
  for (const SpecText& part : directive.when.parts) all.push_back(of(part.spec()).may);
  return near_.formula.all_of(all);
}

void ConfigurationSearch::finish() {
  solve::Node& root = near_.root();
  common_ =
      near_.holds(root, *intern_spec("platform=linux target=x86_64:", SpecSyntax::Current).spec);
  // Fix CMake's `generator` variant at its default. A recipe is written for that generator, so a
  // failure with another one is not reported.
  if (const auto generator = defaults_of(recipe_, "generator");
      generator.size() == 1 && recipe_.has_variant("build_type")) {
    common_.push_back(near_.formula.any_of(
        {has_value("generator", generator[0]), -variant_of(near_, root, "generator").exists}));
  }
  while (values_.size() < root.variants.size()) {
    near_.add_constraints();
    for (const auto& [name, model] : root.variants) {
      if (values_.contains(name)) continue;
      std::vector<std::string_view> all = defaults_of(recipe_, name);
      for (const VariantDirective* definition : recipe_.definitions_of(name)) {
        for (const VariantValue& value : definition->values) {
          if (const auto listed = canonical_value(value.text->value); !contains(all, listed))
            all.push_back(listed);
        }
      }
      auto& listed = values_[name];
      for (const std::string_view value : all) listed.emplace_back(value, has_value(name, value));
    }
  }
  near_.add_constraints();
  const VersionDirective* preferred = recipe_.preferred_version();
  solve::Literals any_version;
  for (const solve::VersionClass& alike : near_.version_classes()) {
    const auto chosen =
        contains(alike.versions, preferred)
            ? std::ranges::find(alike.versions, preferred)
            : std::ranges::find_if(alike.versions, [](const VersionDirective* each) {
                return !each->is_set("deprecated");
              });
    if (chosen == alike.versions.end()) continue;
    any_version.push_back(near_.formula.all_of(alike.literals));
    versions_.emplace(*chosen == preferred ? versions_.begin() : versions_.end(), *chosen,
                      any_version.back());
  }
  common_.push_back(near_.formula.any_of(any_version));

  near_.finish();
}

bool ConfigurationSearch::is_possible(const Conjunction& goal) {
  if (contains(goal, -kTrue)) return false;
  Conjunction all = common_;
  all.append(goal);
  return near_.solve(all) == solve::Answer::Possible;
}

bool ConfigurationSearch::try_to_add(Conjunction& goal, Literal literal) {
  goal.push_back(literal);
  if (is_possible(goal)) return true;
  goal.pop_back();
  return false;
}

std::string ConfigurationSearch::choose_variant(Conjunction& goal, std::string_view name,
                                                bool is_shown) {
  const std::vector<std::string_view> defaults = defaults_of(recipe_, name);
  std::vector<std::string_view> chosen;
  for (const auto& [value, literal] : values_.at(name)) {
    // A value is taken if it is a default that fits, or if the goal cannot do without it.
    const bool is_taken =
        contains(defaults, value) ? try_to_add(goal, literal) : !try_to_add(goal, -literal);
    if (is_taken) chosen.push_back(value);
  }
  if (chosen.empty() || (chosen == defaults && !is_shown)) return "";
  std::string values;
  for (const std::string_view value : chosen)
    values.append(values.empty() ? "" : ",").append(value);
  return " " + variant_text(name, values);
}

std::optional<std::string> ConfigurationSearch::find(Conjunction goal,
                                                     const std::set<std::string_view>& shown) {
  if (!is_possible(goal)) return std::nullopt;
  const auto version = std::ranges::find_if(
      versions_, [&](const auto& each) { return try_to_add(goal, each.second); });
  if (version == versions_.end()) return std::nullopt;
  std::string spec = "@" + version->first->version.text();
  // Choose the unconditional variants first, because they decide whether the conditional ones
  // exist.
  for (const bool is_conditional : {false, true}) {
    for (const auto& [name, values] : values_) {
      const auto definitions = recipe_.definitions_of(name);
      if (!definitions.empty() && definitions.back()->when.always() != is_conditional)
        spec += choose_variant(goal, name, shown.contains(name));
    }
  }
  return ran_out() ? std::nullopt : std::optional(spec);
}

}  // namespace spacklint
