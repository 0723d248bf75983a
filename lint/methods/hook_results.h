#pragma once

#include "lint/python/interpreter.h"

namespace spacklint {

/// Checks the value that the method under evaluation returns to Spack.
void check_hook_result(python::Interpreter& interpreter, const python::Value& result, Place place);

}  // namespace spacklint
