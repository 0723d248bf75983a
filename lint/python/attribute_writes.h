#pragma once

#include <string_view>
#include <vector>

namespace spacklint::python {

class SyntaxTree;

/// How the code of a file may give objects attributes that their classes lack.
class AttributeWrites {
 public:
  explicit AttributeWrites(const SyntaxTree& tree);

  /// Whether there is an assignment to `something.name`.
  bool assigns(std::string_view name) const;
  /// Every `name` for which the file has an assignment to `something.name`, sorted.
  const std::vector<std::string_view>& assigned() const { return assigned_; }
  bool names_setattr() const { return names_setattr_; }
  /// Whether the file may give an object attributes of any name, because it defines a
  /// `__getattr__`, mentions `__dict__`, or has a statement with a syntax error.
  bool bypasses_names() const { return bypasses_names_; }

 private:
  std::vector<std::string_view> assigned_;
  bool names_setattr_;
  bool bypasses_names_;
};

}  // namespace spacklint::python
