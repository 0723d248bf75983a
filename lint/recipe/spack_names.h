#pragma once

#include <cstdint>
#include <string_view>
#include <unordered_set>

namespace spacklint {

enum class SpackNames : std::uint8_t {
  /// The members of every package or builder.
  Members,
  SpecMembers,
};

/// The names of a group in any release of Spack.
const std::unordered_set<std::string_view>& spack_names(SpackNames group);

}  // namespace spacklint
