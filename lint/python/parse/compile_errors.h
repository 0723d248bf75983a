#pragma once

#include "lint/python/syntax.h"

namespace spacklint::python {

/// Throws ParseFailure for code that the parsers accept and Python's compiler does not.
void check_compiles(const SyntaxTree& tree);

}  // namespace spacklint::python
