#pragma once

#include <memory>

#include "lint/python/syntax.h"

namespace spacklint::python {

/// Parses any Python 2 or 3 with tree-sitter. Throws a ParseFailure that says what is wrong if the
/// file cannot be parsed.
std::unique_ptr<SyntaxTree> parse_with_tree_sitter(const SourceFile& file,
                                                   OnError on_error = OnError::Stop);

}  // namespace spacklint::python
