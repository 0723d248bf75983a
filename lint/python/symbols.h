#pragma once

#include <string_view>
#include <vector>

#include "lint/python/syntax.h"

/// Python's scopes, with no regard to the order of statements.
namespace spacklint::python {

/// The names that a function, a lambda, a class or the module's block binds for itself.
std::vector<std::string_view> names_bound_in(const SyntaxTree& tree, const Node& scope);

/// A use of a name that no scope of the file binds, and that is no builtin.
struct FreeName {
  const Node* node = nullptr;
  /// The innermost function around it, if there is one.
  const Node* function = nullptr;
};

/// The first use of each free name in each scope.
std::vector<FreeName> find_free_names(const SyntaxTree& tree);

/// What a file's code does with a name, in any scope. Comments and prose in strings do not count.
class Symbols {
 public:
  explicit Symbols(const SyntaxTree& tree) : tree_(tree) {}

  /// How often it is written: as a name, a member or a keyword, or as a string for `getattr`.
  std::size_t occurrences(std::string_view name) const;
  bool defines_function(std::string_view name) const;

 private:
  const SyntaxTree& tree_;
};

}  // namespace spacklint::python
