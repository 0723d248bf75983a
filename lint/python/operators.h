#pragma once

#include <string_view>

#include "lint/python/value.h"

namespace spacklint::python {

/// Evaluates the binary operation `left symbol right`, for `+`, `%`, `|` and the like.
Value binary_operation(Interpreter& interpreter, std::string_view symbol, const Value& left,
                       const Value& right, Place place);

/// Evaluates the comparison `left symbol right`, for `==`, `<`, `in`, `is not` and the like.
Value comparison_operation(Interpreter& interpreter, std::string_view symbol, const Value& left,
                           const Value& right, Place place);

Value compare_values(Interpreter& interpreter, Comparison comparison, const Value& left,
                     const Value& right, Place place);

}  // namespace spacklint::python
