#pragma once

#include <optional>

#include "lint/api/table.h"
#include "lint/python/interpreter.h"

namespace spacklint {

/// Checks what one of Spack's functions asks of its arguments, beyond their number. Gives its
/// result, if more is known of that than the API table says.
std::optional<python::Value> check_spack_call(python::Interpreter& interpreter,
                                              const api::Entry& function, const python::Value& self,
                                              const python::Call& call);

}  // namespace spacklint
