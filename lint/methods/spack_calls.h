#pragma once

#include <optional>

#include "lint/api/table.h"
#include "lint/python/interpreter.h"

namespace spacklint {

/// Checks the arguments of a call of one of Spack's functions, beyond their number. Returns the
/// call's result, if more is known of that than the API table says.
std::optional<python::Value> check_spack_call(python::Interpreter& interpreter,
                                              const api::Entry& function, const python::Value& self,
                                              const python::Call& call);

}  // namespace spacklint
