#pragma once

#include <string_view>

#include "lint/python/value.h"

/// Checks of whether Python accepts the types of an operation's operands. If it certainly does not,
/// each check raises TypeError in the evaluated code, and returns false.
namespace spacklint::python {

bool check_binary(Interpreter& interpreter, std::string_view symbol, const Value& left,
                  const Value& right, Place place);
bool check_comparison(Interpreter& interpreter, Comparison comparison, const Value& left,
                      const Value& right, Place place);
bool check_membership(Interpreter& interpreter, const Value& element, const Value& holder,
                      Place place);
bool check_subscript(Interpreter& interpreter, const Value& holder, const Value& key, Place place);

enum class Protocol : std::uint8_t { Call, Iterate, ReadItem, WriteItem };
bool check_protocol(Interpreter& interpreter, const Value& value, Protocol protocol, Place place);

bool check_context_manager(Interpreter& interpreter, const Value& value, Place place);

/// Reports a mistake if `more`, which a list is extended with, is a string. Python would add its
/// characters one by one.
void check_extension(Interpreter& interpreter, const Value& more, Place place);

}  // namespace spacklint::python
