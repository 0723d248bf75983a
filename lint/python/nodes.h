#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "lint/python/objects.h"
#include "lint/python/syntax.h"

/// Helpers for reading a recipe's syntax tree.
namespace spacklint::python {

bool is_string(const Node& node);
/// What stands between the quotes of a String or a FormatString.
std::string_view content_of(const SyntaxTree& tree, const Node& literal);
/// A fingerprint of the code of `node`. It is equal for code that differs only in comments,
/// docstrings, layout and quotes.
std::string shape_of(const SyntaxTree& tree, const Node& node);
/// The last name of what a Call calls: `append` for `args.append(...)`. Empty for other nodes.
std::string_view callee_name(const SyntaxTree& tree, const Node& call);
/// The docstring of a class or a function; null if it has none.
const Node* docstring_of(const Node& definition);
/// Whether `clause` is an Except whose types include one of this name.
bool names_exception(const SyntaxTree& tree, const Node& clause, std::string_view type);

/// Whether the function's own code has a `yield`.
bool is_generator(const SyntaxTree& tree, const Node& function);

/// The innermost function around `span`; null if there is none.
const Node* function_around(const SyntaxTree& tree, Span span);
/// Whether `span` starts in a statement with a syntax error, or in code that may depend on one.
/// Such code is the rest of the statement's method, or the rest of the file if the statement is
/// outside every class. It is the whole file if the statement holds triple quotes.
bool is_in_doubt(const SyntaxTree& tree, Span span);

}  // namespace spacklint::python
