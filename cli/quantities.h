#pragma once

#include <chrono>
#include <cstdint>
#include <string_view>

/// Reads the values of options that have a unit. Each function throws an Error that names `option`.
namespace spacklint {

/// A number with no unit counts seconds.
std::chrono::milliseconds parse_duration(std::string_view option, std::string_view text,
                                         bool or_zero);
/// Returns bytes.
std::uint64_t parse_size(std::string_view option, std::string_view text);

}  // namespace spacklint
