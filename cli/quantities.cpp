#include "cli/quantities.h"

#include <fmt/format.h>

#include <charconv>
#include <map>
#include <optional>

#include "lint/base/error.h"
#include "lint/base/strings.h"

namespace spacklint {
namespace {

using UnitTable = std::map<std::string, std::uint64_t>;

/// Parses a whole number followed by one of `units`, and returns it in the smallest unit.
std::optional<std::uint64_t> parse_quantity(std::string_view text, const UnitTable& units) {
  constexpr std::uint64_t kLargest = std::uint64_t{1} << 60;
  std::uint64_t number = 0;
  const auto [rest, error] = std::from_chars(text.begin(), text.end(), number);
  const auto unit = units.find(to_lower(trim({rest, text.end()})));
  if (error != std::errc() || unit == units.end() || number > kLargest / unit->second) return {};
  return number * unit->second;
}

}  // namespace

std::chrono::milliseconds parse_duration(std::string_view option, std::string_view text,
                                         bool or_zero) {
  constexpr std::uint64_t kDay = 86'400'000;
  const auto count = parse_quantity(
      text, {{"ms", 1}, {"", 1000}, {"s", 1000}, {"m", 60'000}, {"h", 3'600'000}, {"d", kDay}});
  if (!count || *count > 3650 * kDay || (*count == 0 && !or_zero)) {
    throw Error(fmt::format("{} {}: give a time such as 500ms, 30s, 10m, 12h or 7d", option, text));
  }
  return std::chrono::milliseconds(*count);
}

std::uint64_t parse_size(std::string_view option, std::string_view text) {
  UnitTable units = {{"", 1}};
  std::uint64_t bytes = 1;
  for (const std::string prefix : {"k", "m", "g", "t"}) {
    units[prefix] = units[prefix + "b"] = units[prefix + "ib"] = bytes <<= 10;
  }
  const auto size = parse_quantity(text, units);
  if (!size) throw Error(fmt::format("{} {}: give a size such as 500M or 2G", option, text));
  return *size;
}

}  // namespace spacklint
