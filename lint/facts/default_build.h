#pragma once

#include <string>
#include <vector>

#include "lint/recipe/facts.h"

namespace spacklint {

/// The dependencies that may apply on Linux, at any version, if each variant that `request` does
/// not name has its default. Of plain directives with the same package, types and `request_key`,
/// only the first is listed.
std::vector<const DependencyDirective*> default_dependencies(const Outline& package,
                                                             const Spec* request);

/// The names of the variants in `request`, as a cache key. They are all that `default_dependencies`
/// reads of a request.
std::string request_key(const Spec* request);

}  // namespace spacklint
