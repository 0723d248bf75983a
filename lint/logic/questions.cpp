#include "lint/logic/questions.h"

#include <algorithm>

#include "lint/base/strings.h"
#include "lint/logic/guard_literals.h"

namespace spacklint {
namespace {

/// How many things a spec asks for. One alone cannot contradict itself.
std::size_t demands_of(const Spec* spec) {
  if (spec == nullptr) return 0;
  return (spec->versions.is_constrained() ? 1 : 0) + spec->variants.size() + spec->settings.size() +
         2 * spec->dependencies.size();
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
    : encoding(recipe, index, logic::Encoding::Effort::Quick),
      solver(encoding.cnf()),
      recipe_(recipe) {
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
  encoding.add_constraints();
  add_choices();
  encoding.add_constraints();
  add_defaults();
  encoding.finish();
  version_classes = encoding.atoms().root().version.classes_of(recipe_);
}

void Questions::add_condition(const Directive& directive, const SpecText* conflict) {
  std::size_t demands = conflict != nullptr ? demands_of(conflict->spec()) : 0;
  for (const SpecText& part : directive.when.parts) demands += demands_of(part.spec());
  if (demands < 2) return;

  logic::Atoms& atoms = encoding.atoms();
  const std::span<const SpecText> outer = directive.when.parts;
  Condition condition{.is_of_conflict = conflict != nullptr};
  for (std::size_t count = 1; count <= outer.size() + (conflict != nullptr ? 1 : 0); ++count) {
    const SpecText& part = count <= outer.size() ? outer[count - 1] : *conflict;
    condition.text = part.text;
    condition.site = site_of(part, directive);
    condition.literals_before = condition.with_it.size();
    condition.with_it.append(atoms.satisfies(atoms.root(), part));
    condition.outer_parts = outer.first(std::min(count, outer.size()));
    if (count > outer.size()) condition.conflict = conflict;
    auto& ways = conditions[{condition.site.span, count}];
    if (ways.empty() || ways.back().with_it != condition.with_it) ways.push_back(condition);
  }
}

void Questions::add_method_tests(const MethodUses& methods) {
  const auto is_doubtful = [](const SpecUse& use) {
    return GuardLiterals::understands(use) && (use.guard != nullptr || demands_of(use.spec()) > 1);
  };
  std::set<Span> doubtful;
  for (const SpecUse& use : methods.uses) {
    if (is_doubtful(use)) doubtful.insert(use.site.span);
  }
  GuardLiterals literals(encoding, methods);
  for (const SpecUse& use : methods.uses) {
    if (!doubtful.contains(use.site.span) || !GuardLiterals::understands(use) ||
        use.site.file != recipe_.file) {
      continue;
    }
    const logic::Literal guard = literals.of(use.guard);
    conditions[{use.site.span, 0}].push_back(
        {.text = use.text,
         .site = use.site,
         .with_it = {guard, literals.of(use)},
         .literals_before = 1,
         .tested = use.receiver.is_own() ? use.spec() : nullptr});
  }
}

void Questions::add_choices() {
  logic::Node& root = encoding.atoms().root();
  for (const VariantDirective* variant : recipe_.variants) {
    const std::string_view name = variant->name->value;
    const bool is_limited = root.variants.contains(name) || !variant->when.parts.empty();
    if (!recipe_.owns(*variant) || !variant->certain) continue;
    for (const VariantValue& value : variant->values) {
      if (is_limited || !value.when.always()) {
        choices.push_back(
            {variant, value.text, root.variant(name).has_value(encoding.cnf(), value.text->value)});
      }
    }
  }
}

void Questions::add_defaults() {
  logic::Cnf& cnf = encoding.cnf();
  for (auto& [name, model] : encoding.atoms().root().variants) {
    const auto definitions = recipe_.definitions_of(name);
    const auto differs = [&](const VariantDirective* each) {
      return each->default_value == nullptr || each->hosts != kEveryHost ||
             each->default_value->value != definitions[0]->default_value->value;
    };
    if (definitions.empty() || std::ranges::any_of(definitions, differs)) continue;
    for (const std::string_view value : split(definitions[0]->default_value->value, ','))
      defaults.push_back(cnf.any_of({model.has_value(cnf, value), -model.exists(cnf)}));
  }
}

}  // namespace spacklint
