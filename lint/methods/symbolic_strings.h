#pragma once

#include "lint/python/interpreter.h"

/// Strings that are not known, but are one of a known set.
namespace spacklint {

/// The `name` that `flag_handler` is given.
python::Value make_flag_name(python::Interpreter& interpreter);

/// The `name` of `self.compiler` or `spec.compiler`.
python::Value make_compiler_name(python::Interpreter& interpreter);

/// The package that replaced a compiler's name in Spack 1.0; empty if the name stayed.
std::string_view package_of_legacy_compiler(std::string_view name);

}  // namespace spacklint
