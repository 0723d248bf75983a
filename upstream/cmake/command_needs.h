#pragma once

#include "upstream/cmake/variables.h"
#include "upstream/metadata/need.h"

namespace spacklint::upstream::cmake {

/// The languages, tools and libraries without which one of CMake's own commands fails. Their
/// lines are left empty.
std::vector<Need> needs_of(std::string_view command, std::span<const Word> words);

}  // namespace spacklint::upstream::cmake
