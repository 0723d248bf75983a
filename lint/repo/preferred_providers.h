#pragma once

#include <string_view>
#include <vector>

namespace spacklint {

/// The providers that Spack tries first for a virtual, in that order.
std::vector<std::string_view> preferred_providers(std::string_view name);

}  // namespace spacklint
