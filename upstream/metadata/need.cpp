#include "upstream/metadata/need.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <charconv>

#include "lint/base/regex.h"
#include "lint/base/strings.h"

namespace spacklint::upstream {
namespace {

/// The first version that does not start with the first `count` of these numbers.
Numbers past_prefix(Numbers numbers, std::size_t count) {
  numbers.resize(std::clamp<std::size_t>(count, 1, numbers.size()));
  ++numbers.back();
  return numbers;
}

}  // namespace

Numbers numbers_of(std::string_view text) {
  Numbers numbers;
  for (int number = 0; !text.empty() && is_digit(text[0]);) {
    const auto [rest, error] = std::from_chars(text.begin(), text.end(), number);
    if (error != std::errc()) return {};
    numbers.push_back(number);
    text = {rest, text.end()};
    if (text.starts_with('.') || text.starts_with('-')) text.remove_prefix(1);
  }
  return numbers;
}

int compare(const Numbers& one, const Numbers& other) {
  for (std::size_t i = 0; i < std::max(one.size(), other.size()); ++i) {
    const long difference = (i < one.size() ? one[i] : 0) - (i < other.size() ? other[i] : 0);
    if (difference != 0) return difference < 0 ? -1 : 1;
  }
  return 0;
}

Bounds Bounds::parse(std::string_view text) {
  static const Regex kClause(R"(^\s*+(===?|~=|[<>]=?|[~^]|)\s*+v?(\d[\w.*+-]*+)\s*+$)");
  Bounds bounds{.text = std::string(trim(text))};
  // Each clause is compared with the bound so far, which takes quadratic time in a long text.
  constexpr std::size_t kLongest = 500;
  if (bounds.text.size() > kLongest) return bounds;
  const auto raise = [&](const Numbers& numbers, bool excludes) {
    if (compare(numbers, bounds.lowest) > 0)
      std::tie(bounds.lowest, bounds.excludes_lowest) = std::pair(numbers, excludes);
  };
  const auto cap = [&](const Numbers& numbers, bool excludes) {
    if (bounds.highest.empty() || compare(numbers, bounds.highest) < 0)
      std::tie(bounds.highest, bounds.excludes_highest) = std::pair(numbers, excludes);
  };
  for (const std::string_view clause : split(text, ',')) {
    const auto match = kClause.search(clause);
    const Numbers numbers = match ? numbers_of((*match)[2]) : Numbers();
    if (numbers.empty()) continue;
    const std::string_view sign = (*match)[1];
    // What lies above 1.0rc1 includes 1.0.
    const bool is_plain = std::ranges::none_of((*match)[2], is_letter);
    if (!sign.starts_with('<')) raise(numbers, sign == ">" && is_plain);
    if (sign.starts_with('<')) {
      cap(numbers, sign == "<");
    } else if (sign == "~=" || sign == "~") {
      cap(past_prefix(numbers, sign == "~" ? 2 : numbers.size() - 1), true);
    } else if (sign == "^") {
      const auto first = std::ranges::find_if(numbers, [](long number) { return number != 0; });
      cap(past_prefix(numbers, first - numbers.begin() + 1), true);
    } else if (!sign.starts_with('>')) {
      const bool is_prefix = (*match)[2].ends_with('*');
      cap(is_prefix ? past_prefix(numbers, numbers.size()) : numbers, is_prefix);
    }
  }
  return bounds;
}

bool Bounds::is_too_low(const Numbers& version) const {
  return compare(version, lowest) < (excludes_lowest ? 1 : 0);
}

bool Bounds::is_too_high(const Numbers& version) const {
  return !highest.empty() && compare(version, highest) > (excludes_highest ? -1 : 0);
}

std::string Bounds::as_spack_range() const {
  if (lowest.empty() && highest.empty()) return "";
  // Spack's 1.0: leaves out a version that is written 1.
  Numbers low = lowest;
  if (excludes_lowest) low.resize(std::max<std::size_t>(low.size(), 3));
  if (excludes_lowest) ++low.back();
  while (low.size() > 1 && low.back() == 0) low.pop_back();
  Numbers high = highest;
  if (excludes_highest) {
    while (!high.empty() && high.back() == 0) high.pop_back();
    if (high.empty()) return "";
    --high.back();
  }
  if (low == high) return fmt::format("@{}", fmt::join(low, "."));
  return fmt::format("@{}:{}", fmt::join(low, "."), fmt::join(high, "."));
}

}  // namespace spacklint::upstream
