#pragma once

#include <span>
#include <string>
#include <string_view>

#include "lint/recipe/directives.h"

namespace spacklint {

/// The anonymous spec that has `version`, unless that is null, and all else that `conditions` ask.
std::string witness_spec(const VersionDirective* version, std::span<const SpecText> conditions);

/// `+name`, `~name` or `name=value`.
std::string variant_spec(std::string_view name, std::string_view value);

}  // namespace spacklint
