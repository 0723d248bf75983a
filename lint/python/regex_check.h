#pragma once

#include <string>
#include <string_view>

#include "lint/python/value.h"

/// What Python's `re` refuses to compile.
namespace spacklint::python {

struct PatternShape {
  /// Empty if the pattern may be well formed.
  std::string fault;
  std::size_t groups = 0;
};

/// A hole in `pattern` counts as one plain character.
PatternShape scan_pattern(std::string_view pattern);

/// Raises if the argument is a malformed pattern, and then returns false. With `has_flags`, it may
/// be a verbose one, whose comments can hold anything.
bool check_pattern(Interpreter& interpreter, const CallArgument& pattern, bool has_flags = false);

}  // namespace spacklint::python
