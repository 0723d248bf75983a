#pragma once

#include <string_view>
#include <vector>

#include "lint/python/syntax.h"

/// Static analysis of the names in Python's scopes, with no regard to the order of statements.
namespace spacklint::python {

/// The names that a function, a lambda, a class or the module's block binds for itself.
std::vector<std::string_view> names_bound_in(const SyntaxTree& tree, const Node& scope);

/// A use of a name that no scope of the file binds, and that is no builtin.
struct FreeName {
  const Node* node = nullptr;
  /// The innermost function around the use, or null if there is none.
  const Node* function = nullptr;
};

/// The first use of each free name in each scope.
std::vector<FreeName> find_free_names(const SyntaxTree& tree);

/// Answers questions on how a file's code uses a name, in any scope. Comments and prose in strings
/// do not count.
class Symbols {
 public:
  explicit Symbols(const SyntaxTree& tree) : tree_(tree) {}

  /// How often `name` occurs in the file: as an identifier, an attribute or a keyword, or as a
  /// whole string such as `getattr` takes.
  std::size_t occurrences(std::string_view name) const;
  bool defines_function(std::string_view name) const;

 private:
  const SyntaxTree& tree_;
};

}  // namespace spacklint::python
