#pragma once

#include <optional>
#include <string_view>

#include "lint/python/tree_builder.h"

namespace spacklint::python {

/// Reads the statement at `begin` if it is made only of names, plain strings, small integers,
/// lists, tuples, attributes, subscripts and calls, with at most one `name =` before them. Most
/// lines of most recipes are, and reading them here is many times faster than in tree-sitter.
/// Returns the node, or nothing with `builder` unchanged.
std::optional<Node> read_plain_statement(std::string_view text, std::size_t begin,
                                         TreeBuilder& builder);

}  // namespace spacklint::python
