#include "lint/repo/default_dependencies.h"

#include <algorithm>
#include <set>

#include "lint/base/strings.h"

namespace spacklint {
namespace {

bool may_hold_by_default(const Recipe& recipe, const VariantConstraint& asked,
                         const Spec& request) {
  if (request.variant(asked.name) != nullptr || asked.form == VariantConstraint::Form::Present)
    return true;
  const auto definitions = recipe.definitions_of(asked.name);
  return definitions.empty() ||
         std::ranges::any_of(definitions, [&](const VariantDirective* variant) {
           if (variant->default_value == nullptr) return true;
           const auto defaults = split(variant->default_value->value, ',');
           if (asked.is_boolean())
             return contains(defaults,
                             asked.form == VariantConstraint::Form::Enabled ? "True" : "False");
           return std::ranges::all_of(
               asked.values, [&](const std::string& value) { return contains(defaults, value); });
         });
}

bool may_apply_by_default(const Recipe& recipe, const Directive& directive, const Spec& request) {
  return std::ranges::all_of(directive.when.parts, [&](const SpecText& part) {
    if (part.spec() == nullptr) return true;
    const Setting* platform = part.spec()->setting(Setting::Kind::Platform);
    return (platform == nullptr || platform->value == "linux") &&
           std::ranges::all_of(part.spec()->variants, [&](const VariantConstraint& asked) {
             return may_hold_by_default(recipe, asked, request);
           });
  });
}

}  // namespace

std::string request_key(std::string_view name, const Spec& request) {
  std::string key(name);
  for (const VariantConstraint& variant : request.variants) key.append(" ").append(variant.name);
  return key;
}

std::vector<const DependencyDirective*> default_dependencies(const Recipe& recipe,
                                                             const Spec& request) {
  std::vector<const DependencyDirective*> found;
  std::set<std::pair<std::uint8_t, std::string>> listed;
  for (const DependencyDirective* dependency : recipe.dependencies) {
    if (!may_apply_by_default(recipe, *dependency, request)) continue;
    const Spec* spec = dependency->spec.spec();
    if (spec == nullptr || !spec->dependencies.empty() || !spec->virtuals.empty() ||
        listed.emplace(dependency->types, request_key(spec->name, *spec)).second)
      found.push_back(dependency);
  }
  return found;
}

}  // namespace spacklint
