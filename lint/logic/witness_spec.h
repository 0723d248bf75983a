#pragma once

#include <span>
#include <string>
#include <string_view>

#include "lint/recipe/directives.h"

namespace spacklint {

/// The anonymous spec that has `version`, unless that is null, and all else that `conditions` ask.
std::string witness_spec(const VersionDirective* version, std::span<const SpecText> conditions);

}  // namespace spacklint
