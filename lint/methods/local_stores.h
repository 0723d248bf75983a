#pragma once

#include <string_view>
#include <vector>

#include "lint/python/syntax.h"

namespace spacklint {

/// A statement that gives one of a function's locals a value, or adds to it.
struct LocalStore {
  std::string_view name;
  const python::Node* statement = nullptr;
  /// What is assigned or added.
  const python::Node* value = nullptr;
  /// Whether the statement adds to the local: it is a `+=`, or a call of `append`, `extend` or
  /// `insert`.
  bool grows = false;
  /// Whether some path through the function reads the stored value.
  bool is_read = false;
  /// The first assignment that overwrites the stored value on a path that has not read it; null if
  /// there is none.
  const python::Node* replaced_by = nullptr;
};

/// The statements that assign or add to a function's locals, in the order of its text. This
/// analysis takes every branch as possible, whereas the evaluator skips those that known values
/// rule out.
std::vector<LocalStore> find_local_stores(const python::SyntaxTree& tree,
                                          const python::Node& function);

}  // namespace spacklint
