#include "lint/python/formatting.h"

#include <fmt/core.h>

#include <charconv>

#include "lint/base/strings.h"
#include "lint/python/containers.h"
#include "lint/python/interpreter.h"

namespace spacklint::python {
namespace {

/// fmt's format specifications follow Python's.
template <typename T>
bool append_formatted(TextBuilder& builder, std::string_view format, const T& value) {
  constexpr std::size_t kMostDigits = 4;
  if (static_cast<std::size_t>(std::count_if(format.begin(), format.end(), is_digit)) >
          kMostDigits ||
      format.find_first_of("{}") != std::string_view::npos) {
    return false;
  }
  try {
    builder.append(fmt::format(fmt::runtime(fmt::format("{{:{}}}", format)), value));
    return true;
  } catch (const std::runtime_error&) {
    return false;
  }
}

/// The value of a field's name, such as `0`, `name`, `0.dotted` or `0[1]`.
Value resolve_field(Interpreter& interpreter, std::string_view name, const Call& call,
                    std::size_t& next_automatic) {
  const auto take_word = [&name] {
    const std::string_view word = name.substr(0, name.find_first_of(".[]"));
    name.remove_prefix(word.size());
    return word;
  };
  const auto as_index = [](std::string_view word) {
    std::size_t index = 0;
    const bool is_number = std::from_chars(word.begin(), word.end(), index).ptr == word.end();
    return is_number ? std::optional(index) : std::nullopt;
  };
  const std::string_view first = take_word();
  Value value = first.empty() ? call.get(next_automatic++)
                              : call.get(as_index(first).value_or(call.arguments.size()), first);
  while (!name.empty() && value.object() != nullptr) {
    const char mark = name.front();
    name.remove_prefix(1);
    const std::string_view word = take_word();
    if (mark == '.') value = interpreter.find_attribute(value, word, call.place).value_or(Value());
    if (mark == '[') {
      const auto index = as_index(word);
      value = value.object()->item(
          interpreter, index ? Value::count(*index) : interpreter.heap().text(word, call.place),
          call.place);
    }
  }
  return name.empty() || name == "]" ? value : Value();
}

}  // namespace

bool append_field(Interpreter& interpreter, TextBuilder& builder, const Field& field, Place place) {
  const bool plain = field.format.empty() || field.format == "s";
  if (!field.conversion.empty() && field.conversion != "s") return false;
  if (!plain && field.conversion.empty() && field.value.as_number()) {
    const bool whole = field.value.as_int() && !field.format.ends_with('f');
    return whole ? append_formatted(builder, field.format, *field.value.as_int())
                 : append_formatted(builder, field.format, *field.value.as_number());
  }
  const Text* text = interpreter.to_str(field.value, place).text();
  if (text == nullptr) return false;
  if (!plain) return append_formatted(builder, field.format, text->value);
  builder.append(*text);
  return true;
}

Value format_with_percent(Interpreter& interpreter, const Text& format, const Value& arguments,
                          Place place) {
  const auto* tuple = arguments.as<Sequence>();
  const bool several = tuple != nullptr && tuple->flavour == Sequence::Flavour::Tuple;
  if (several && tuple->open) return {};
  const std::vector<Value> values = several ? tuple->values : std::vector{arguments};
  std::size_t next = 0;
  TextBuilder builder;
  std::string_view rest = format.value;
  for (std::size_t at = 0; (at = rest.find('%')) != std::string_view::npos;) {
    builder.append(format, rest.substr(0, at));
    rest.remove_prefix(at + 1);
    if (rest.starts_with('%')) {
      builder.append(format, rest.substr(0, 1));
      rest.remove_prefix(1);
      continue;
    }
    Field field;
    if (const std::size_t close = rest.find(')');
        rest.starts_with('(') && close != std::string_view::npos) {
      if (arguments.as<Dict>() == nullptr) return {};
      field.value = arguments.object()->item(
          interpreter, interpreter.heap().slice(format, rest.substr(1, close - 1)), place);
      rest.remove_prefix(close + 1);
      next = values.size();
    } else if (next < values.size()) {
      field.value = values[next++];
    }
    const std::size_t type = rest.find_first_not_of("0123456789.");
    if (type == std::string_view::npos || !contains("sdif", rest.substr(type, 1))) return {};
    const std::string specification =
        std::string(rest.substr(0, type)) + (rest[type] == 'i' ? 'd' : rest[type]);
    field.format = specification;
    field.conversion = rest[type] == 's' ? "s" : "";
    if ((rest[type] == 's' && type > 0) || !append_field(interpreter, builder, field, place))
      return {};
    rest.remove_prefix(type + 1);
  }
  builder.append(format, rest);
  return next == values.size() ? builder.build(interpreter.heap(), place) : Value();
}

Value format_with_braces(Interpreter& interpreter, const Text& format, const Call& call) {
  TextBuilder builder;
  std::size_t next_automatic = 0;
  std::string_view rest = format.value;
  for (std::size_t at = 0; (at = rest.find_first_of("{}")) != std::string_view::npos;) {
    interpreter.step();
    const bool doubled = at + 1 < rest.size() && rest[at + 1] == rest[at];
    builder.append(format, rest.substr(0, doubled ? at + 1 : at));
    const std::size_t close = doubled ? at + 1 : rest.find('}', at + 1);
    if (close == std::string_view::npos) return {};
    std::string_view inside = rest.substr(at + 1, close - at - 1);
    rest.remove_prefix(close + 1);
    if (doubled) continue;
    Field field;
    for (const auto& [mark, part] : {std::pair(':', &field.format), {'!', &field.conversion}}) {
      if (const std::size_t found = inside.find(mark); found != std::string_view::npos) {
        *part = inside.substr(found + 1);
        inside = inside.substr(0, found);
      }
    }
    field.value = resolve_field(interpreter, inside, call, next_automatic);
    if (!append_field(interpreter, builder, field, call.place)) return {};
  }
  builder.append(format, rest);
  return builder.build(interpreter.heap(), call.place);
}

}  // namespace spacklint::python
