#include "lint/repo/default_dependencies.h"

#include <algorithm>
#include <unordered_set>

#include "lint/base/string_map.h"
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
           const auto is_default = [&](std::string_view value) {
             const std::string_view all = variant->default_value->value;
             return contains(all, ",") ? contains(split(all, ','), value) : same_text(all, value);
           };
           if (asked.is_boolean())
             return is_default(asked.form == VariantConstraint::Form::Enabled ? "True" : "False");
           return std::ranges::all_of(asked.values, is_default);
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

RequestKey::RequestKey(std::string_view name, const Spec& request, std::string_view suffix) {
  text_.append(name);
  for (const VariantConstraint& variant : request.variants) {
    text_.push_back(' ');
    text_.append(variant.name);
  }
  text_.append(suffix);
}

std::vector<const DependencyDirective*> default_dependencies(const Recipe& recipe,
                                                             const Spec& request) {
  std::vector<const DependencyDirective*> found;
  std::unordered_set<std::string, StringHash, std::equal_to<>> listed;
  const auto is_first = [&](const Spec& spec, char types) {
    const RequestKey key(spec.name, spec, {&types, 1});
    return !listed.contains(std::string_view(key)) && listed.emplace(key).second;
  };
  for (const DependencyDirective* dependency : recipe.dependencies) {
    if (!may_apply_by_default(recipe, *dependency, request)) continue;
    const Spec* spec = dependency->spec.spec();
    if (spec == nullptr || !spec->dependencies.empty() || !spec->virtuals.empty() ||
        is_first(*spec, static_cast<char>(dependency->types)))
      found.push_back(dependency);
  }
  return found;
}

std::vector<const DependencyDirective*> switched_dependencies(const Recipe& recipe,
                                                              const Spec& request) {
  const auto is_switched = [&](const SpecText& part) {
    return part.spec() != nullptr &&
           std::ranges::any_of(request.variants, [&](const VariantConstraint& variant) {
             return part.spec()->variant(variant.name) != nullptr;
           });
  };
  std::vector<const DependencyDirective*> found;
  std::ranges::copy_if(recipe.dependencies, std::back_inserter(found), [&](const auto* dependency) {
    return std::ranges::any_of(dependency->when.parts, is_switched);
  });
  return found;
}

}  // namespace spacklint
