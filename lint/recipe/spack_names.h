#pragma once

#include <cstdint>
#include <set>
#include <string_view>

namespace spacklint {

enum class SpackNames : std::uint8_t {
  /// The members of every package or builder.
  Members,
  SpecMembers,
};

/// The names of a group in any release of Spack.
const std::set<std::string_view>& spack_names(SpackNames group);

}  // namespace spacklint
