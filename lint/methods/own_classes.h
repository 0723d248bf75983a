#pragma once

#include <initializer_list>
#include <span>
#include <string_view>
#include <vector>

#include "lint/recipe/module.h"

namespace spacklint {

/// A function defined, or a name assigned, in a class's body.
struct ClassMember {
  std::string_view name;
  Place place;
  /// The member's Function node, or the syntax node of the assigned value.
  const python::Node* node = nullptr;
  bool is_decorated = false;
  /// The Decorator nodes, outermost first.
  std::span<const python::Node> decorators;

  bool is_method() const { return node->kind == python::Kind::Function; }
  /// The outermost decorator whose name, after any dots, is one of `names`, with or without
  /// arguments. Null if there is none.
  const python::Node* decorator(std::initializer_list<std::string_view> names) const;
};

/// A package class or a builder of the recipe's own file.
struct OwnClass {
  const python::Class* cls = nullptr;
  bool is_builder = false;
  std::vector<ClassMember> members;
};

/// The package's class, its base classes in the same file, and the file's builders.
std::vector<OwnClass> find_own_classes(const Recipe& recipe);

/// The functions and names that the statements of a Block define directly, in order.
std::vector<ClassMember> members_in(const python::SyntaxTree& tree, const python::Node& block);

/// The last name in a Decorator: `when` for `@when("+a")`, `setter` for `@x.setter`.
std::string_view decorator_name(const SourceFile& file, const python::Node& decorator);

/// The classes that the recipe's file defines at its top level.
std::vector<python::Class*> classes_defined_in(const Recipe& recipe);

/// Whether the name of `cls`, or of one of its base classes, ends in "Builder".
bool is_builder(const python::Class& cls);

}  // namespace spacklint
