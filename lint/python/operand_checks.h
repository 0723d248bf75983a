#pragma once

#include <string_view>

#include "lint/python/value.h"

/// Whether Python accepts the types of an operation's operands. Each check raises TypeError and
/// returns false if it certainly does not.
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

/// Notes the mistake, if `more` is a string that a list is extended with.
void check_extension(Interpreter& interpreter, const Value& more, Place place);

}  // namespace spacklint::python
