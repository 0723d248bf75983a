#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "lint/recipe/recipe.h"

namespace spacklint {

/// The package and the variants that `request` names. Two requests with one key have the same
/// `default_dependencies`.
std::string request_key(std::string_view name, const Spec& request);

/// The dependencies that may apply on Linux, at any version, when every variant has its default but
/// those that `request` names. Of those with the same key and types, one is listed.
std::vector<const DependencyDirective*> default_dependencies(const Recipe& recipe,
                                                             const Spec& request);

}  // namespace spacklint
