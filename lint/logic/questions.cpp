#include "lint/logic/questions.h"

#include <algorithm>

#include "lint/base/strings.h"
#include "lint/facts/condition.h"
#include "lint/logic/guard_bounds.h"
#include "lint/solve/variants.h"

namespace spacklint {
namespace {

/// Counts the things that a spec asks for, with a dependency as two. A condition that asks for only
/// one thing cannot contradict itself.
std::size_t demand_count(const Spec* spec) {
  if (spec == nullptr) return 0;
  return (spec->versions.is_constrained() ? 1 : 0) + spec->variants.size() + spec->settings.size() +
         2 * spec->dependencies.size();
}

/// Whether the use tests a known receiver against an anonymous spec. A spec that starts with a name
/// is skipped, because `in` and `satisfies` read the name differently.
bool is_plain_test(const SpecUse& use) {
  return use.receiver.kind != Receiver::Kind::Unknown && use.spec() != nullptr &&
         use.spec()->name.empty();
}

void add_named_dependencies(const Spec* spec, std::set<std::string_view>& names) {
  if (spec == nullptr) return;
  for (const Spec& dependency : spec->dependencies) {
    if (!dependency.direct) names.insert(dependency.name);
  }
}

}  // namespace

std::vector<SpecText> Questions::Condition::parts() const {
  std::vector<SpecText> all(outer_parts.begin(), outer_parts.end());
  if (conflict != nullptr) all.push_back(*conflict);
  return all;
}

std::set<std::string_view> Questions::Condition::dependencies() const {
  std::set<std::string_view> names;
  if (is_of_conflict) return names;
  add_named_dependencies(tested, names);
  for (const SpecText& part : outer_parts) add_named_dependencies(part.spec(), names);
  return names;
}

Questions::Questions(const Recipe& recipe, const Index& index, const MethodUses& methods)
    : near(recipe, index, solve::Neighbourhood::Depth::Direct), recipe_(recipe) {
  recipe_.for_each_directive([&]<typename Kind>(const Kind& directive) {
    if (directive.when.parts.empty() || !recipe_.owns(directive)) return;
    if constexpr (std::is_same_v<Kind, ConflictDirective>) {
      add_condition(directive, &directive.spec);
    } else if constexpr (std::is_same_v<Kind, PatchDirective>) {
      if (directive.dependency.empty()) add_condition(directive, nullptr);
    } else {
      add_condition(directive, nullptr);
    }
  });
  add_method_tests(methods);
  near.add_constraints();
  add_choices();
  near.add_constraints();
  add_defaults();
  near.finish();
  version_classes = near.version_classes();
}

void Questions::add_condition(const Directive& directive, const SpecText* conflict) {
  std::size_t demands = conflict != nullptr ? demand_count(conflict->spec()) : 0;
  for (const SpecText& part : directive.when.parts) demands += demand_count(part.spec());
  if (demands < 2) return;

  const std::span<const SpecText> outer = directive.when.parts;
  Condition condition{.is_of_conflict = conflict != nullptr};
  for (std::size_t count = 1; count <= outer.size() + (conflict != nullptr ? 1 : 0); ++count) {
    const SpecText& part = count <= outer.size() ? outer[count - 1] : *conflict;
    condition.text = part.text;
    condition.site = site_of(part, directive);
    condition.literals_before = condition.with_it.size();
    condition.with_it.append(near.holds(near.root(), part));
    condition.outer_parts = outer.first(std::min(count, outer.size()));
    if (count > outer.size()) condition.conflict = conflict;
    auto& ways = conditions[{condition.site.span, count}];
    if (ways.empty() || ways.back().with_it != condition.with_it) ways.push_back(condition);
  }
}

void Questions::add_method_tests(const MethodUses& methods) {
  const auto is_doubtful = [](const SpecUse& use) {
    return is_plain_test(use) && (use.guard != nullptr || demand_count(use.spec()) > 1);
  };
  std::set<Span> doubtful;
  for (const SpecUse& use : methods.uses) {
    if (is_doubtful(use)) doubtful.insert(use.site.span);
  }
  const auto of_test = [&](const SpecUse* test) {
    const Spec* condition = test != nullptr ? condition_of(*test, recipe_) : nullptr;
    if (condition == nullptr || !condition->name.empty())
      return Bounds::exactly(near.formula.fresh());
    solve::Node& node =
        test->receiver.is_own()
            ? near.root()
            : near.node(test->receiver.name, solve::Neighbourhood::Relation::Provider);
    return Bounds::exactly(near.formula.all_of(near.holds(node, *condition)));
  };
  GuardBounds guards(near.formula, methods, of_test);
  for (const SpecUse& use : methods.uses) {
    if (!doubtful.contains(use.site.span) || !is_plain_test(use) || use.is_implied ||
        use.site.file != recipe_.file) {
      continue;
    }
    const solve::Literal guard = guards.of(use.guard).may;
    conditions[{use.site.span, 0}].push_back(
        {.text = use.text,
         .site = use.site,
         .with_it = {guard, of_test(&use).may},
         .literals_before = 1,
         .tested = use.receiver.is_own() ? use.spec() : nullptr});
  }
}

void Questions::add_choices() {
  solve::Node& root = near.root();
  for (const VariantDirective* variant : recipe_.variants) {
    const std::string_view name = variant->name->value;
    const bool is_limited = root.variants.contains(name) || !variant->when.parts.empty();
    if (!recipe_.owns(*variant) || !variant->certain) continue;
    for (const VariantValue& value : variant->values) {
      if (is_limited || !value.when.always()) {
        choices.push_back({variant, value.text, has_value(near, root, name, value.text->value)});
      }
    }
  }
}

void Questions::add_defaults() {
  for (const auto& [name, state] : near.root().variants) {
    const auto definitions = recipe_.definitions_of(name);
    const auto differs = [&](const VariantDirective* each) {
      return each->default_value == nullptr || each->hosts != kEveryHost ||
             each->default_value->value != definitions[0]->default_value->value;
    };
    if (definitions.empty() || std::ranges::any_of(definitions, differs)) continue;
    for (const std::string_view value : definitions[0]->default_values())
      defaults.push_back(
          near.formula.any_of({has_value(near, near.root(), name, value), -state.exists}));
  }
}

}  // namespace spacklint
