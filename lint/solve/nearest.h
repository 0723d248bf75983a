#pragma once

#include <optional>
#include <string>

#include "lint/solve/request.h"

namespace spacklint::solve {

/// Suggests a spec that the recipes allow, and that differs little from an impossible request: in
/// only one version or variant if possible. Returns nothing if none was found.
std::optional<std::string> nearest_request(Request& request);

}  // namespace spacklint::solve
