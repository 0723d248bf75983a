#pragma once

#include <cstdint>
#include <string_view>
#include <unordered_set>

#include "lint/base/string_map.h"

namespace spacklint {

enum class SpackNames : std::uint8_t {
  /// The members of every package or builder.
  Members,
  SpecMembers,
};

using NameSet = std::unordered_set<std::string_view, StringHash>;

/// The names of a group in any release of Spack.
const NameSet& spack_names(SpackNames group);

}  // namespace spacklint
