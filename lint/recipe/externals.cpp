#include "lint/recipe/externals.h"

#include <algorithm>

#include "lint/recipe/module.h"

namespace spacklint {

namespace {

bool refuses_to_install(const python::Class& cls) {
  return std::ranges::any_of(std::array{"install", "fetcher"}, [&](std::string_view name) {
    const python::Binding* member = cls.find(name).binding;
    if (member == nullptr) return false;
    const auto* property = member->value.as<python::Descriptor>();
    const auto* function =
        (property != nullptr ? property->function : member->value).as<python::Function>();
    return function != nullptr &&
           std::ranges::any_of(function->node.back().children(), [](const python::Node& node) {
             return node.kind == python::Kind::Raise;
           });
  });
}

}  // namespace

Externality externality_of(const python::Class& cls) {
  if (refuses_to_install(cls)) return Externality::Only;
  return cls.find("skip_version_audit").binding != nullptr ? Externality::AnyVersion
                                                           : Externality::None;
}

bool is_external_only(const Recipe& recipe) { return recipe.externality == Externality::Only; }

bool is_meant_as_external(const Recipe& recipe) { return recipe.externality != Externality::None; }

bool expects_other_versions(const Recipe& recipe) {
  return !recipe.knows(kVersions) || recipe.versions.empty() || is_meant_as_external(recipe);
}

}  // namespace spacklint
