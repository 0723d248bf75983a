#pragma once

#include <optional>
#include <string_view>

#include "lint/api/table.h"
#include "lint/python/api_types.h"

/// Evaluation of the members and functions that are known only from their rows in the API table.
namespace spacklint::python {

/// The member `name` of the class or module `owner`, in the releases of Spack that the World
/// targets. Returns nothing if `owner` has no such member there.
std::optional<Value> table_member(Interpreter& interpreter, std::string_view owner,
                                  std::string_view name, const Value& self = {});

/// The attribute `name` of `self`, a value of which only the type is known. Returns nothing if it
/// certainly has no such attribute.
std::optional<Value> typed_attribute(Interpreter& interpreter, const Value& self,
                                     std::string_view name);

/// Whether `typed_attribute` would find the attribute. Unlike that function, it allocates no object
/// for a method.
bool may_have_attribute(Interpreter& interpreter, const Value& self, std::string_view name);

/// Checks a call of the member `name` of `owner` against the API table, and returns what is known
/// of its result. Returns nothing if the call raises.
std::optional<Value> call_table_member(Interpreter& interpreter, std::string_view owner,
                                       std::string_view name, const Call& call,
                                       const Value& self = {});

/// Raises AttributeError for `name`, which `object` lacks.
Value raise_missing_member(Interpreter& interpreter, const Value& object, std::string_view name,
                           Place place);

/// Raises TypeError and returns false if `argument` of `function` is certainly not a string.
bool require_string(Interpreter& interpreter, std::string_view function,
                    const CallArgument& argument);

}  // namespace spacklint::python
