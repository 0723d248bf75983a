#pragma once

#include "lint/python/interpreter.h"

namespace spacklint {

/// Checks what the method under way returns to Spack.
void check_hook_result(python::Interpreter& interpreter, const python::Value& result, Place place);

}  // namespace spacklint
