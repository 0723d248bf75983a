#pragma once

#include "lint/python/syntax.h"

namespace spacklint::python {

/// The code that the parsers accept and Python's compiler does not.
std::vector<ParseFailure> compile_errors(const SyntaxTree& tree);

}  // namespace spacklint::python
