#pragma once

#include <string>
#include <vector>

#include "lint/recipe/facts.h"

namespace spacklint {

/// The dependencies that may apply on Linux, at any version, when every variant has its default but
/// those that `request` names. Of lines with the same package, types and `request_key`, one is
/// listed.
std::vector<const DependencyDirective*> default_dependencies(const Outline& package,
                                                             const Spec* request);

/// The variants that a request names, which is all that `default_dependencies` sees of it.
std::string request_key(const Spec* request);

}  // namespace spacklint
