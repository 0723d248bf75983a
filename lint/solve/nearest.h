#pragma once

#include <optional>
#include <string>

#include "lint/solve/request.h"

namespace spacklint::solve {

/// A spec that the recipes allow, and that differs little from an impossible request: in one
/// version or variant if that will do. Nothing if none was found.
std::optional<std::string> nearest_request(Request& request);

}  // namespace spacklint::solve
