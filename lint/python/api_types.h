#pragma once

#include <string>
#include <string_view>

#include "lint/python/value.h"

/// The types of values whose contents are not known.
namespace spacklint::python {

/// A class of the API table. There is one object for each, which lives as long as the program.
struct ApiType {
  /// The types that operators treat alike.
  enum class Family : std::uint8_t { Other, None, Number, String, List, Tuple, Version, Files };

  std::string_view name;
  /// What iterating over it gives; null if that is not known.
  const ApiType* element = nullptr;
  /// For the result of `str()`, the type that it was made from; null if that is not known.
  const ApiType* source = nullptr;
  Family family = Family::Other;
  /// The table lists all that its objects have, and nothing else passes for one.
  bool is_closed = false;

  /// The type that the table writes as `list[str]` or `Executable?`; null if it has none such.
  /// `str[Spec]` is a string made from a spec.
  static const ApiType* named(std::string_view written);
};

/// Any value of the type that the table writes so.
Value value_of_type(std::string_view written);
Value some_string();

/// Null if it is not known.
const ApiType* type_of(const Value& value);
/// `Other` if it is not known.
inline ApiType::Family family_of(const Value& value) {
  if (value.outline() != nullptr) return ApiType::Family::String;
  const ApiType* type = type_of(value);
  return type != nullptr ? type->family : ApiType::Family::Other;
}
/// Whether it is certainly of a type that is no string.
bool is_never_string(const Value& value);

/// "a list", "None", "a Version": how a message names the value.
std::string noun_for(const Value& value);

/// What is known of a value that may be either of two.
Value join(const Value& a, const Value& b);

}  // namespace spacklint::python
