#pragma once

#include <string>
#include <string_view>

#include "lint/python/value.h"

/// Finds the regular expressions that Python's `re` refuses to compile.
namespace spacklint::python {

struct PatternShape {
  /// Why Python would refuse the pattern, or "" if no fault was found.
  std::string fault;
  std::size_t groups = 0;
};

/// Checks the syntax of a regular expression, and counts its groups. An unknown part (`kHole`) of
/// `pattern` counts as one plain character.
PatternShape scan_pattern(std::string_view pattern);

/// If the argument is a malformed regular expression, raises `re.error` and returns false. With
/// `has_flags`, the pattern may be verbose, so one with a `#` is not checked: its comments can hold
/// anything.
bool check_pattern(Interpreter& interpreter, const CallArgument& pattern, bool has_flags = false);

}  // namespace spacklint::python
