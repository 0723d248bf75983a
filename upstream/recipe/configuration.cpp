#include "upstream/recipe/configuration.h"

#include "lint/base/strings.h"
#include "lint/spec/compilers.h"

namespace spacklint::upstream {
namespace {

/// A variant with more values than this is assumed to list hardware, from which the user picks. Its
/// values are not tried, and its default counts as unknown.
constexpr std::size_t kMostValues = 12;
/// The most variants that are flipped to avoid conflicts in one configuration.
constexpr std::size_t kMostForced = 8;

}  // namespace

Configuration::Configuration(const Recipe& recipe, const Version& version)
    : Circumstances(recipe), version_(&version) {
  for (const VariantDirective* each : recipe.variants)
    (*definitions_)[each->name->value].push_back(each);
}

std::span<const VariantDirective* const> Configuration::definitions_of(
    std::string_view variant) const {
  const auto found = definitions_->find(variant);
  if (found == definitions_->end()) return {};
  return found->second;
}

std::vector<Configuration> Configuration::all_of(const Recipe& recipe, const Version& version,
                                                 bool* is_cut_short) {
  std::vector<Configuration> all = {{recipe, version}};
  for (const VariantDirective* variant : recipe.variants) {
    const std::string_view name = variant->name->value;
    std::vector<std::string_view> values = variant->listed_values();
    sort_unique(values);
    if (values.size() > kMostValues) continue;
    for (const std::string_view value : values) {
      if (contains(all[0].values_of(name).value_or(values), value)) continue;
      if (all.size() == kMostTried && is_cut_short != nullptr) *is_cut_short = true;
      if (all.size() == kMostTried) break;
      Configuration other = all[0];
      other.assume(variant->when);
      other.settings_[name] = {value};
      other.label_ = variant_text(name, value);
      all.push_back(std::move(other));
    }
  }
  for (Configuration& each : all) {
    each.follow_requirements();
    for (std::size_t turn = 0; turn < kMostForced && each.avoid_a_conflict(); ++turn)
      each.follow_requirements();
  }
  std::erase_if(all, [](const Configuration& each) { return !each.is_valid(); });
  return all;
}

void Configuration::assume(const Spec& spec) {
  for (const VariantConstraint& variant : spec.variants) {
    if (variant.form != VariantConstraint::Form::Present)
      settings_[variant.name] = spacklint::values_of(variant);
  }
  assumed_.push_back(&spec);
}

void Configuration::assume(const When& when) {
  for (const SpecText& part : when.parts) {
    if (part.spec() == nullptr) continue;
    // If the variant exists only under a condition, such as another variant, that condition is
    // assumed as well.
    for (const VariantConstraint& variant : part.spec()->variants) {
      for (const VariantDirective* definition : definitions_of(variant.name)) {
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
  for (const RequirementDirective* line : package_->requirements) {
    const Spec* needed = line->alternatives.size() == 1 ? line->alternatives[0].spec() : nullptr;
    if (needed == nullptr || applies(*line) != Truth::Yes) continue;
    for (const VariantConstraint& variant : needed->variants)
      settings_.try_emplace(variant.name, spacklint::values_of(variant));
  }
}

bool Configuration::avoid_a_conflict() {
  for (const ConflictDirective* line : package_->conflicts) {
    if (meets(line->spec) != Truth::Yes || applies(*line) != Truth::Yes) continue;
    std::vector<std::string_view> free;
    const auto add_free = [&](const SpecText& text) {
      for (const VariantConstraint& variant : text.spec()->variants) {
        if (!settings_.contains(variant.name)) free.emplace_back(variant.name);
      }
    };
    add_free(line->spec);
    std::ranges::for_each(line->when.parts, add_free);
    sort_unique(free);
    // Nothing is flipped if several variants could lift the conflict, since later findings might be
    // blamed on the wrong one.
    const auto values = free.size() == 1 ? values_of(free[0]) : std::nullopt;
    if (!values || values->size() != 1 || !is_one_of(values->front(), {"True", "False"})) continue;
    settings_[free[0]] = {values->front() == "True" ? "False" : "True"};
    return true;
  }
  return false;
}

bool Configuration::is_valid() const {
  const auto is_broken = [&](const RequirementDirective* line) {
    return applies(*line) == Truth::Yes &&
           std::ranges::all_of(line->alternatives,
                               [&](const auto& each) { return meets(each) == Truth::No; });
  };
  return std::ranges::none_of(package_->conflicts,
                              [&](const ConflictDirective* line) {
                                return both(applies(*line), meets(line->spec)) == Truth::Yes;
                              }) &&
         std::ranges::none_of(package_->requirements, is_broken) &&
         std::ranges::all_of(settings_, [&](const auto& setting) {
           return values_of(setting.first).value_or(setting.second) == setting.second;
         });
}

std::optional<std::vector<std::string_view>> Configuration::values_of(
    std::string_view variant) const {
  if (contains(under_way_, variant)) return std::nullopt;
  under_way_.push_back(variant);
  std::optional<std::vector<std::string_view>> values;
  if (package_->knows(kVariants)) values.emplace();
  for (const VariantDirective* definition : definitions_of(variant)) {
    const Truth is_defined = meets(definition->when);
    if (is_defined == Truth::Maybe) values.reset();
    if (is_defined != Truth::Yes) continue;
    const auto set = settings_.find(variant);
    values = set != settings_.end() ? set->second : definition->default_values();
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

Truth Configuration::has_variant(const VariantConstraint& variant) const {
  const auto values = values_of(variant.name);
  if (!values) return Truth::Maybe;
  return truth_of(!values->empty() &&
                  std::ranges::all_of(spacklint::values_of(variant),
                                      [&](auto value) { return contains(*values, value); }));
}

Truth Configuration::has_setting(const Setting& setting) const {
  if (host && setting.kind == Setting::Kind::Target) {
    const std::string_view family = split(setting.value, ':')[0];
    if (setting.value == std::string(kHosts[*host].machine) + ":") return Truth::Yes;
    if (family != kHosts[*host].machine && !contains(setting.value, ",") &&
        std::ranges::count(kHosts, family, &Host::machine) > 0)
      return Truth::No;
  }
  const auto sets_it = [&](const Spec* each) { return each->setting(setting.kind) != nullptr; };
  return std::ranges::any_of(assumed_, sets_it) ? Truth::Maybe
                                                : Circumstances::has_setting(setting);
}

Truth Configuration::has_dependency(const Spec& below) const {
  const bool asks_more = !below.variants.empty() || !below.settings.empty() ||
                         !below.dependencies.empty() || !below.virtuals.empty();
  const Truth at_most = asks_more ? Truth::Maybe : Truth::Yes;
  const Version* known = below.name == dependency.first ? dependency.second
                         : below.name == "python"       ? python
                                                        : nullptr;
  if (known != nullptr) return both(at_most, truth_of(below.versions.contains(*known)));
  if (reads_a_dependency_ || below.conditional_edge || !package_->knows(kDependencies))
    return Truth::Maybe;
  reads_a_dependency_ = true;
  Truth is_there = Truth::No;
  for (const DependencyDirective* line : package_->dependencies_on(below.name))
    is_there =
        either(is_there, both(applies(*line), line->types == kTest ? Truth::Maybe : Truth::Yes));
  reads_a_dependency_ = false;
  // A package that the recipe does not depend on directly may still be deeper in the graph, or
  // provide a virtual.
  if (is_there == Truth::No)
    return below.direct && is_language(below.name) && package_->dialect == Dialect::Current
               ? Truth::No
               : Truth::Maybe;
  return below.versions.is_constrained() ? Truth::Maybe : both(at_most, is_there);
}

Truth Configuration::meets(const Spec& spec) const {
  if (!spec.name.empty() && spec.name == dependency.first) return has_dependency(spec);
  if (!contains(assumed_, &spec)) return Circumstances::meets(spec);
  // What an assumed condition says of the platform and of dependencies is taken as given.
  return Circumstances::meets(
      Spec{.name = spec.name, .variants = spec.variants, .versions = spec.versions});
}

Truth Configuration::reaches(const Reach& reach, const MethodUses& methods) const {
  return both(meets(reach.guard, methods), meets(reach.entry->chosen, methods));
}

}  // namespace spacklint::upstream
