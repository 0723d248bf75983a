#pragma once

#include <algorithm>

namespace spacklint {

template <typename Range, typename Test>
bool any_of(const Range& range, Test test) {
  return std::any_of(std::begin(range), std::end(range), test);
}

}  // namespace spacklint
