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
  /// The Function, or the assigned value.
  const python::Node* node = nullptr;
  bool is_decorated = false;
  /// The Decorator nodes, outermost first.
  std::span<const python::Node> decorators;

  bool is_method() const { return node->kind == python::Kind::Function; }
  /// The outermost decorator with one of these last names, called or not; null if there is none.
  const python::Node* decorator(std::initializer_list<std::string_view> names) const;
};

/// A package class or a builder of the recipe's own file.
struct OwnClass {
  const python::Class* cls = nullptr;
  bool is_builder = false;
  std::vector<ClassMember> members;
};

/// The package's class, those above it in the same file, and the builders.
std::vector<OwnClass> find_own_classes(const Recipe& recipe);

/// What the statements of a Block define themselves, in order.
std::vector<ClassMember> members_in(const python::SyntaxTree& tree, const python::Node& block);

/// The last name in a Decorator: `when` for `@when("+a")`, `setter` for `@x.setter`.
std::string_view decorator_name(const SourceFile& file, const python::Node& decorator);

/// The classes that the recipe's file defines at its top level.
std::vector<python::Class*> classes_defined_in(const Recipe& recipe);

/// Whether it, or a class above it, is named as a builder is.
bool is_builder(const python::Class& cls);

}  // namespace spacklint
