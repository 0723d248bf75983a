#pragma once

#include <chrono>
#include <cstdint>
#include <string_view>

/// Reads the values of options that have a unit. Each function throws an Error that names `option`.
namespace spacklint {

/// Parses a duration such as `30s` or `7d`. A number with no unit counts seconds. Zero is refused
/// unless `or_zero` is set.
std::chrono::milliseconds parse_duration(std::string_view option, std::string_view text,
                                         bool or_zero);
/// Parses a size such as `500M`, and returns it in bytes.
std::uint64_t parse_size(std::string_view option, std::string_view text);

}  // namespace spacklint
