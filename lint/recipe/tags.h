#pragma once

#include <optional>
#include <string_view>

#include "lint/recipe/recipe.h"

namespace spacklint {

/// Whether the package's `tags` hold `tag`; nothing if they are not known.
std::optional<bool> has_tag(const Recipe& recipe, std::string_view tag);

}  // namespace spacklint
