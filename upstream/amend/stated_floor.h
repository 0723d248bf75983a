#pragma once

#include <optional>
#include <string_view>

#include "upstream/metadata/need.h"

namespace spacklint::upstream {

/// Finds a raised lower bound that upstream states where no build system's reader sees it, as in a
/// message or in a file that a script parses. It counts only if the release `before` states the
/// recipe's own `floor` beside the package's name, and the same file of the release `now` has a
/// higher number after the same words.
std::optional<Need> find_raised_floor(std::string_view package, std::string_view floor,
                                      const Files& before, const Files& now);

}  // namespace spacklint::upstream
