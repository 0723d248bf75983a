#include "lint/methods/inherited_members.h"

#include <algorithm>
#include <string>

#include "lint/base/strings.h"
#include "lint/python/api_types.h"
#include "lint/recipe/module.h"

namespace spacklint {
namespace {

/// The API table's name for the builder of the package class `package`, or "" if the table has
/// none.
std::string_view builder_of(std::string_view package) {
  constexpr std::string_view kSuffix = "Package";
  if (!package.ends_with(kSuffix)) return "";
  const std::string stem(package.substr(0, package.size() - kSuffix.size()));
  const std::string builder = stem.empty()           ? "GenericBuilder"
                              : stem == "Python"     ? "PythonPipBuilder"
                              : stem == "AspellDict" ? "AspellBuilder"
                                                     : stem + "Builder";
  const python::ApiType* type = python::ApiType::named(builder);
  return type != nullptr ? type->name : "";
}

}  // namespace

InheritedMembers::InheritedMembers(const python::Class& cls) : cls_(cls) {
  for (const python::Class* above : cls.order) {
    const SourceFile& file = above->scope.tree->file();
    if (!is_standard_file(file)) continue;
    if (api::releases_with(above->name()) == 0) {
      is_incomplete_ = is_incomplete_ || is_built_in_file(file);
      continue;
    }
    owners_.push_back(above->name());
    if (const std::string_view builder = builder_of(above->name()); !builder.empty())
      builders_.push_back(builder);
  }
}

std::string_view InheritedMembers::owner_of(const std::vector<std::string_view>& owners,
                                            std::string_view name, api::Releases among) {
  const auto found = std::ranges::find_if(owners, [&](std::string_view owner) {
    return api::find_member(owner, name, among).has_value();
  });
  return found != owners.end() ? *found : "";
}

bool InheritedMembers::sibling_builder_defines(std::string_view name) const {
  const auto defines_it = [&](const python::Binding& sibling) {
    const auto* builder =
        sibling.name.ends_with("Builder") ? sibling.value.as<python::Class>() : nullptr;
    return builder != nullptr && builder->find(name).binding != nullptr;
  };
  return std::ranges::any_of(cls_.order, [&](const python::Class* above) {
    return above->scope.tree != cls_.scope.tree && !is_built_in_file(above->scope.tree->file()) &&
           std::ranges::any_of(above->scope.outer->bindings, defines_it);
  });
}

}  // namespace spacklint
