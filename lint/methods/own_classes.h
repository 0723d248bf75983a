#pragma once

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

  bool is_method() const { return node->kind == python::Kind::Function; }
};

/// A package class or a builder of the recipe's own file.
struct OwnClass {
  const python::Class* cls = nullptr;
  bool is_builder = false;
  std::vector<ClassMember> members;
};

/// The package's class, those above it in the same file, and the builders.
std::vector<OwnClass> find_own_classes(const Recipe& recipe);

/// The classes that the recipe's file defines at its top level.
std::vector<python::Class*> classes_defined_in(const Recipe& recipe);

/// Whether it, or a class above it, is named as a builder is.
bool is_builder(const python::Class& cls);

}  // namespace spacklint
