#pragma once

#include <span>
#include <string>
#include <string_view>

#include "lint/recipe/directives.h"

namespace spacklint {

/// Builds an anonymous spec with all that `conditions` ask for. If `version` is not null, the spec
/// has exactly that version.
std::string witness_spec(const VersionDirective* version, std::span<const SpecText> conditions);

}  // namespace spacklint
