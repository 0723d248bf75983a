#pragma once

#include <memory>

#include "lint/python/syntax.h"

namespace spacklint::python {

/// Reads all of Python, 2 and 3, and says what is wrong with anything else. Throws ParseFailure.
std::unique_ptr<SyntaxTree> parse_with_tree_sitter(const SourceFile& file,
                                                   OnError on_error = OnError::Stop);

}  // namespace spacklint::python
