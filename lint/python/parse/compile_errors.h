#pragma once

#include "lint/python/syntax.h"

namespace spacklint::python {

/// Finds the errors that spacklint's parsers accept but Python's compiler rejects, such as a
/// `return` outside a function.
std::vector<ParseFailure> compile_errors(const SyntaxTree& tree);

}  // namespace spacklint::python
