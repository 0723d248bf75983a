#pragma once

#include "lint/python/interpreter.h"

/// Strings that are not known, but are one of a known set.
namespace spacklint {

/// The `name` that `flag_handler` is given.
python::Value make_flag_name(python::Interpreter& interpreter);

/// The `name` of `self.compiler` or `spec.compiler`.
python::Value make_compiler_name(python::Interpreter& interpreter);

}  // namespace spacklint
