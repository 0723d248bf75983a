#pragma once

#include <optional>
#include <string_view>

#include "lint/api/table.h"
#include "lint/python/api_types.h"

/// Members and functions that are known by their rows in the API table.
namespace spacklint::python {

/// The member `name` of the class or module `owner`, for the World's target. Nothing if it has
/// none.
std::optional<Value> table_member(Interpreter& interpreter, std::string_view owner,
                                  std::string_view name, const Value& self = {});

/// An attribute of `self`, of which only the type is known. Nothing if it certainly has none such.
std::optional<Value> typed_attribute(Interpreter& interpreter, const Value& self,
                                     std::string_view name);

/// Whether `typed_attribute` would give one. It makes no object for a method.
bool may_have_attribute(Interpreter& interpreter, const Value& self, std::string_view name);

/// Checks a call of the member `name` of `owner`, and gives what is known of its result. Nothing if
/// the call raises.
std::optional<Value> call_table_member(Interpreter& interpreter, std::string_view owner,
                                       std::string_view name, const Call& call,
                                       const Value& self = {});

/// Raises AttributeError for `name`, which `object` lacks.
Value raise_missing_member(Interpreter& interpreter, const Value& object, std::string_view name,
                           Place place);

/// Raises TypeError if `argument` of `function` is certainly no string. Returns whether it may be.
bool require_string(Interpreter& interpreter, std::string_view function,
                    const CallArgument& argument);

}  // namespace spacklint::python
