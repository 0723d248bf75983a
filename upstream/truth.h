#pragma once

#include <algorithm>
#include <cstdint>

namespace spacklint::upstream {

enum class Truth : std::uint8_t { No, Maybe, Yes };

constexpr Truth truth_of(bool holds) { return holds ? Truth::Yes : Truth::No; }
constexpr Truth both(Truth one, Truth other) { return std::min(one, other); }
constexpr Truth either(Truth one, Truth other) { return std::max(one, other); }
constexpr Truth opposite(Truth truth) {
  return truth == Truth::Maybe ? truth : truth_of(truth == Truth::No);
}

}  // namespace spacklint::upstream
