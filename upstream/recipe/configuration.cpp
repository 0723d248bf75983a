#include "upstream/recipe/configuration.h"

#include "lint/base/strings.h"
#include "lint/methods/guards.h"
#include "lint/solve/variants.h"

namespace spacklint::upstream {
namespace {

/// A longer list is one of hardware, from which the user picks.
constexpr std::size_t kMostValues = 12;

}  // namespace

std::vector<Configuration> Configuration::all_of(const Recipe& recipe, const Version& version) {
  std::vector<Configuration> all = {{recipe, version}};
  for (const VariantDirective* variant : recipe.variants) {
    const std::string_view name = variant->name->value;
    std::vector<std::string_view> values = solve::listed_values(*variant);
    sort_unique(values);
    if (values.size() > kMostValues) continue;
    for (const std::string_view value : values) {
      if (contains(all[0].values_of(name).value_or(values), value)) continue;
      Configuration other = all[0];
      other.assume(variant->when);
      other.settings_[name] = {value};
      other.label_ = solve::spell_variant(name, value);
      all.push_back(std::move(other));
    }
  }
  for (Configuration& each : all) each.follow_requirements();
  std::erase_if(all, [](const Configuration& each) { return !each.is_valid(); });
  return all;
}

void Configuration::assume(const Spec& spec) {
  for (const VariantConstraint& variant : spec.variants) {
    if (variant.form != VariantConstraint::Form::Present)
      settings_[variant.name] = solve::values_of(variant);
  }
  assumed_.push_back(&spec);
}

void Configuration::assume(const When& when) {
  for (const SpecText& part : when.parts) {
    if (part.spec() == nullptr) continue;
    // A variant that hangs on another needs that one set as well.
    for (const VariantConstraint& variant : part.spec()->variants) {
      for (const VariantDirective* definition : recipe_->definitions_of(variant.name)) {
        for (const SpecText& needed : definition->when.parts) {
          const auto values = values_of(variant.name);
          if (values && values->empty() && needed.spec() != nullptr &&
              needed.spec()->versions.contains(*version_))
            assume(*needed.spec());
        }
      }
    }
    assume(*part.spec());
  }
}

void Configuration::follow_requirements() {
  for (const RequirementDirective* line : recipe_->requirements) {
    const Spec* needed = line->alternatives.size() == 1 ? line->alternatives[0].spec() : nullptr;
    if (needed == nullptr || applies(*line) != Truth::Yes) continue;
    for (const VariantConstraint& variant : needed->variants)
      settings_.try_emplace(variant.name, solve::values_of(variant));
  }
}

bool Configuration::is_valid() const {
  const auto holds = [&](const SpecText& text) {
    return text.spec() != nullptr ? meets(*text.spec()) : Truth::Maybe;
  };
  const auto is_broken = [&](const RequirementDirective* line) {
    return applies(*line) == Truth::Yes &&
           std::ranges::all_of(line->alternatives,
                               [&](const auto& each) { return holds(each) == Truth::No; });
  };
  return std::ranges::none_of(recipe_->conflicts,
                              [&](const ConflictDirective* line) {
                                return both(applies(*line), holds(line->spec)) == Truth::Yes;
                              }) &&
         std::ranges::none_of(recipe_->requirements, is_broken) &&
         std::ranges::all_of(settings_, [&](const auto& setting) {
           return values_of(setting.first).value_or(setting.second) == setting.second;
         });
}

std::optional<std::vector<std::string_view>> Configuration::values_of(
    std::string_view variant) const {
  if (contains(under_way_, variant)) return std::nullopt;
  under_way_.push_back(variant);
  std::optional<std::vector<std::string_view>> values;
  if (recipe_->knows(kVariants)) values.emplace();
  for (const VariantDirective* definition : recipe_->definitions_of(variant)) {
    const Truth is_defined = meets(definition->when);
    if (is_defined == Truth::Maybe) values.reset();
    if (is_defined != Truth::Yes) continue;
    const auto set = settings_.find(variant);
    values = set != settings_.end() ? set->second : solve::default_values(*definition);
    // Spack takes another value where the condition of the default does not hold.
    const auto is_offered = [&](const VariantValue& listed) {
      return meets(listed.when) != Truth::No;
    };
    std::erase_if(*values, [&](std::string_view value) {
      const auto is_it = [&](const VariantValue& listed) { return listed.text->value == value; };
      return std::ranges::any_of(definition->values, is_it) &&
             std::ranges::none_of(definition->values, [&](const auto& each) {
               return is_it(each) && is_offered(each);
             });
    });
    const auto other = std::ranges::find_if(definition->values, is_offered);
    if (values->empty() && other != definition->values.end()) values->push_back(other->text->value);
    if (values->empty() || (set == settings_.end() && definition->values.size() > kMostValues))
      values.reset();
  }
  under_way_.pop_back();
  return values;
}

std::string_view Configuration::build_system() const {
  const auto values = values_of("build_system");
  return values && !values->empty() ? values->front() : "";
}

Truth Configuration::meets(const VariantConstraint& variant) const {
  const auto values = values_of(variant.name);
  if (!values) return Truth::Maybe;
  return truth_of(
      !values->empty() && std::ranges::all_of(solve::values_of(variant), [&](auto value) {
        return contains(*values, value) || contains(*values, value == "true"    ? "True"
                                                             : value == "false" ? "False"
                                                                                : value);
      }));
}

Truth Configuration::meets(const Spec& spec) const {
  if (!spec.name.empty() && spec.name != recipe_->name) return Truth::Maybe;
  Truth all =
      spec.versions.has_git_ref() ? Truth::Maybe : truth_of(spec.versions.contains(*version_));
  for (const VariantConstraint& variant : spec.variants) all = both(all, meets(variant));
  if (contains(assumed_, &spec)) return all;
  for (const Setting& setting : spec.settings) {
    const bool is_known = setting.kind == Setting::Kind::Platform &&
                          std::ranges::none_of(assumed_, [&](const Spec* each) {
                            return each->setting(setting.kind) != nullptr;
                          });
    all = both(all, is_known ? truth_of(setting.value == "linux") : Truth::Maybe);
  }
  for (const Spec& below : spec.dependencies) {
    const bool is_known = python != nullptr && below.name == "python" && below.variants.empty();
    all = both(all, is_known ? truth_of(below.versions.contains(*python)) : Truth::Maybe);
  }
  return all;
}

Truth Configuration::meets(const When& when) const {
  Truth all = when.partly_unknown ? Truth::Maybe : Truth::Yes;
  for (const SpecText& part : when.parts)
    all = both(all, part.spec() != nullptr ? meets(*part.spec()) : Truth::Maybe);
  return all;
}

Truth Configuration::applies(const Directive& directive) const {
  if ((directive.hosts & kDefaultHost) == 0) return Truth::No;
  return both(meets(directive.when), directive.certain ? Truth::Yes : Truth::Maybe);
}

Truth Configuration::meets(const SpecUse& use) const {
  using Kind = SpecUse::Kind;
  if (!use.receiver.is_own()) return Truth::Maybe;
  if (use.spec() != nullptr) return meets(*use.spec());
  const auto values = use.variant != nullptr ? values_of(use.variant->value) : std::nullopt;
  if (!values) return Truth::Maybe;
  if (use.kind == Kind::HasVariant) return truth_of(!values->empty());
  if (values->size() != 1) return Truth::Maybe;
  if (use.kind == Kind::ValueAsTest) return truth_of(values->front() != "False");
  if (use.kind == Kind::ValueEquals && use.text != nullptr)
    return truth_of(values->front() == use.text->value);
  return Truth::Maybe;
}

Truth Configuration::meets(const python::Formula* formula, const MethodUses& methods) const {
  using Kind = python::Formula::Kind;
  if (formula == nullptr) return Truth::Yes;
  std::unordered_map<const python::Formula*, Truth> known;
  return fold_formula(*formula, known, [&](const python::Formula& part) {
    if (part.kind == Kind::Test) return meets(methods.uses[part.test]);
    if (part.kind == Kind::Not) return opposite(known.at(part.left));
    if (part.kind == Kind::And) return both(known.at(part.left), known.at(part.right));
    return part.kind == Kind::Or ? either(known.at(part.left), known.at(part.right)) : Truth::Maybe;
  });
}

Truth Configuration::reaches(const Reach& reach, const MethodUses& methods) const {
  return both(meets(reach.guard, methods), meets(reach.entry->chosen, methods));
}

}  // namespace spacklint::upstream
