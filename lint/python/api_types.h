#pragma once

#include <string>
#include <string_view>

#include "lint/python/value.h"

/// Types for the values of which the evaluator knows the class, but not the contents.
namespace spacklint::python {

/// A class in the table of Spack's and Python's API. There is one object for each class, which
/// lives as long as the program.
struct ApiType {
  /// The groups of types that Python's operators treat alike.
  enum class Family : std::uint8_t { Other, None, Number, String, List, Tuple, Version, Files };

  std::string_view name;
  /// The type of the items that iterating over such a value gives; null if that is not known.
  const ApiType* element = nullptr;
  /// For the result of `str()`, the type that it was made from; null if that is not known.
  const ApiType* source = nullptr;
  Family family = Family::Other;
  /// Whether the API table lists every member of this type's objects, so that reading any other
  /// member is an error.
  bool is_closed = false;

  /// The type that the API table writes as `written`, such as `list[str]` or `Executable?`, or null
  /// if the table has no such type. `str[Spec]` is a string made from a spec.
  static const ApiType* named(std::string_view written);
};

/// An unknown value of the type that the API table writes as `written`.
Value value_of_type(std::string_view written);
Value some_string();

/// The value's type in the API table, or null if that is not known.
const ApiType* type_of(const Value& value);
/// The family of the value's type, or `Other` if the type is not known.
inline ApiType::Family family_of(const Value& value) {
  if (value.outline() != nullptr) return ApiType::Family::String;
  const ApiType* type = type_of(value);
  return type != nullptr ? type->family : ApiType::Family::Other;
}
/// Whether the value's type is known, and is not a kind of string.
bool is_never_string(const Value& value);

/// "a list", "None", "a Version": how a message names the value.
std::string noun_for(const Value& value);

/// What is known of a value that may be either `a` or `b`: that value if they agree, or else their
/// common type, or else nothing.
Value join(const Value& a, const Value& b);

}  // namespace spacklint::python
