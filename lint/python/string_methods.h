#pragma once

#include <optional>
#include <string_view>

#include "lint/python/value.h"

namespace spacklint::python {

Value call_string_method(Interpreter& interpreter, const Value& self, std::string_view name,
                         const Call& call);

Value slice_string(Interpreter& interpreter, const Text& text, std::optional<std::int64_t> from,
                   std::optional<std::int64_t> to);

}  // namespace spacklint::python
