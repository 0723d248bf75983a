#pragma once

#include <string_view>
#include <vector>

#include "lint/python/syntax.h"
#include "rules/subject.h"

/// Python's scopes, with no regard to the order of statements.
namespace spacklint {

/// The names that a function, a lambda, a class or the module's block binds for itself.
std::vector<std::string_view> names_bound_in(const python::SyntaxTree& tree,
                                             const python::Node& scope);

/// A use of a name that no scope of the file binds, and that is no builtin.
struct FreeName {
  const python::Node* node = nullptr;
  /// The innermost function around it, if there is one.
  const python::Node* function = nullptr;
};

/// The first use of each free name in each scope. For `Subject::shared`.
struct FreeNames {
  explicit FreeNames(const Subject& subject);
  std::vector<FreeName> all;
};

}  // namespace spacklint
