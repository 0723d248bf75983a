#pragma once

#include <string_view>

namespace spacklint {

/// A digest of the sources that this program was built from. cmake/BuildId.cmake defines it.
std::string_view build_id();

}  // namespace spacklint
