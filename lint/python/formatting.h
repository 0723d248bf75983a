#pragma once

#include <string_view>

#include "lint/python/heap.h"

/// Python's string formatting: `%`, `.format` and the fields of f-strings.
namespace spacklint::python {

/// The `{value!conversion:format}` of a format string.
struct Field {
  Value value;
  std::string_view conversion;
  std::string_view format;
};

/// Appends the formatted value of `field` to `builder`, or a placeholder (a hole) if that text is
/// not known.
void append_field(Interpreter& interpreter, TextBuilder& builder, const Field& field, Place place);

Value format_with_percent(Interpreter& interpreter, const Text& format, const Value& arguments,
                          Place place);
Value format_with_braces(Interpreter& interpreter, const Text& format, const Call& call);

}  // namespace spacklint::python
