#include "lint/python/operators.h"

#include <cmath>

#include "lint/base/strings.h"
#include "lint/python/api_types.h"
#include "lint/python/containers.h"
#include "lint/python/formatting.h"
#include "lint/python/interpreter.h"
#include "lint/python/operand_checks.h"

namespace spacklint::python {
namespace {

Value arithmetic(std::string_view symbol, const Value& left, const Value& right) {
  // Doubles hold every integer up to here exactly; larger results are unknown.
  constexpr double kLargestExact = 9e15;
  const double a = *left.as_number();
  const double b = *right.as_number();
  double result = NAN;
  if (symbol == "+") result = a + b;
  if (symbol == "-") result = a - b;
  if (symbol == "*") result = a * b;
  if (symbol == "**") result = std::pow(a, b);
  if (b != 0 && symbol == "/") result = a / b;
  if (b != 0 && symbol == "//") result = std::floor(a / b);
  if (b != 0 && symbol == "%") result = a - b * std::floor(a / b);
  if (!(std::abs(result) < kLargestExact)) return {};
  const bool whole =
      left.as_int() && right.as_int() && symbol != "/" && result == std::floor(result);
  return whole ? Value::integer(static_cast<std::int64_t>(result)) : Value::real(result);
}

Value string_operation(Interpreter& interpreter, std::string_view symbol, const Value& left,
                       const Value& right, Place place) {
  const Text* known = left.text();
  if (symbol == "%")
    return known != nullptr ? format_with_percent(interpreter, *known, right, place)
                            : some_string();
  TextBuilder builder;
  // A string plus one of Spack's FileList objects gives a FileList, so that is not a concatenation.
  if (symbol == "+" && family_of(right) != ApiType::Family::Files) {
    builder.append_outline(left);
    builder.append_outline(right);
  } else if (symbol == "*" && known != nullptr && right.as_int()) {
    for (std::int64_t i = 0; i < *right.as_int() && !known->value.empty(); ++i)
      builder.append(known->value);
  } else {
    return {};
  }
  return builder.finish(interpreter.heap(), place);
}

Value sequence_operation(Interpreter& interpreter, std::string_view symbol, Sequence& left,
                         const Value& right, Place place) {
  Sequence* result = Sequence::make(interpreter, left.flavour);
  if (symbol == "+" || symbol == "|") {
    result->extend(interpreter, left.items(interpreter));
    if (left.flavour != Sequence::Flavour::Set) result->sure = left.sure_count();
    result->extend(interpreter, interpreter.iterate(right));
  } else if (symbol == "*" && right.as_int()) {
    for (std::int64_t i = 0; i < *right.as_int(); ++i) {
      interpreter.step();
      result->extend(interpreter, left.items(interpreter));
    }
  } else if ((symbol == "-" || symbol == "&") && right.object() != nullptr) {
    result->open = left.open;
    for (const Value& value : left.values) {
      const auto shared = right.object()->contains(interpreter, value, place).as_bool();
      result->open = result->open || !shared;
      if (!shared || *shared == (symbol == "&")) result->add(interpreter, value);
    }
  } else {
    return {};
  }
  return result;
}

Value membership(Interpreter& interpreter, const Value& element, const Value& holder, Place place) {
  if (!check_membership(interpreter, element, holder, place)) return {};
  if (holder.object() != nullptr) return holder.object()->contains(interpreter, element, place);
  if (holder.text() == nullptr || element.text() == nullptr) return {};
  interpreter.step(holder.text()->value.size() / 64);
  return Value::boolean(contains(holder.text()->value, element.text()->value));
}

Value identity(const Value& left, const Value& right) {
  const auto is_vague = [](const Value& value) {
    return value.is_unknown() || (value.object() != nullptr && value.object()->is_vague());
  };
  return is_vague(left) || is_vague(right) ? Value() : Value::boolean(left.same(right));
}

Comparison mirrored(Comparison comparison) {
  switch (comparison) {
    case Comparison::Less:
      return Comparison::Greater;
    case Comparison::LessEqual:
      return Comparison::GreaterEqual;
    case Comparison::Greater:
      return Comparison::Less;
    case Comparison::GreaterEqual:
      return Comparison::LessEqual;
    default:
      return comparison;
  }
}

}  // namespace

Value binary_operation(Interpreter& interpreter, std::string_view symbol, const Value& left,
                       const Value& right, Place place) {
  using Family = ApiType::Family;
  if (!check_binary(interpreter, symbol, left, right, place)) return {};
  if (family_of(left) == Family::String)
    return string_operation(interpreter, symbol, left, right, place);
  if (left.as_number() && right.as_number()) {
    if (*right.as_number() != 0 || !is_one_of(symbol, {"/", "//", "%"}))
      return arithmetic(symbol, left, right);
    return interpreter.raise(
        {Raise::Cause::Data, "ZeroDivisionError", place, "this divides by zero"});
  }
  if (symbol == "+" && family_of(left) == Family::Files) return type_of(left);
  if (symbol == "+" && family_of(right) == Family::Files) return type_of(right);
  if (auto* sequence = left.as<Sequence>()) {
    return sequence_operation(interpreter, symbol, *sequence, right, place);
  }
  if (left.as<Dict>() == nullptr || symbol != "|")
    return interpreter.world().operate(interpreter, symbol, left, right, place);
  const Value merged = copy_value(interpreter, left, false);
  merged.as<Dict>()->update(interpreter, right);
  return merged;
}

Value compare_values(Interpreter& interpreter, Comparison comparison, const Value& left,
                     const Value& right, Place place) {
  if (!check_comparison(interpreter, comparison, left, right, place)) return {};
  if (left.is_unknown() || right.is_unknown()) return {};
  if (left.object() != nullptr)
    return left.object()->compare(interpreter, comparison, right, place);
  if (right.object() != nullptr) {
    return right.object()->compare(interpreter, mirrored(comparison), left, place);
  }
  if (left.text() != nullptr && right.text() != nullptr) {
    return Value::boolean(
        order_matches(comparison, left.text()->value.compare(right.text()->value)));
  }
  if (const auto a = left.as_number(), b = right.as_number(); a && b) {
    return Value::boolean(order_matches(comparison, *a < *b ? -1 : *a > *b ? 1 : 0));
  }
  if (comparison != Comparison::Equal && comparison != Comparison::NotEqual) return {};
  return Value::boolean(order_matches(comparison, left.same(right) ? 0 : 1));
}

Value comparison_operation(Interpreter& interpreter, std::string_view symbol, const Value& left,
                           const Value& right, Place place) {
  if (is_letter(symbol.front())) {
    const Value holds = symbol.starts_with("is") ? identity(left, right)
                                                 : membership(interpreter, left, right, place);
    return contains(symbol, "not") ? interpreter.negate(holds) : holds;
  }
  const Comparison comparison = symbol == "=="   ? Comparison::Equal
                                : symbol == "<"  ? Comparison::Less
                                : symbol == "<=" ? Comparison::LessEqual
                                : symbol == ">"  ? Comparison::Greater
                                : symbol == ">=" ? Comparison::GreaterEqual
                                                 : Comparison::NotEqual;
  return compare_values(interpreter, comparison, left, right, place);
}

}  // namespace spacklint::python
