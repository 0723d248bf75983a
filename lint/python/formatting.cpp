#include "lint/python/formatting.h"

#include <fmt/format.h>

#include <charconv>

#include "lint/base/strings.h"
#include "lint/python/api_types.h"
#include "lint/python/containers.h"
#include "lint/python/interpreter.h"

namespace spacklint::python {
namespace {

/// Appends `value`, formatted by the fmt library, whose format specifications follow Python's.
/// Returns false if `format` is not supported.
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

using Family = ApiType::Family;

Value refuse(Interpreter& interpreter, std::string_view type, Place place, std::string message) {
  return interpreter.raise({Raise::Cause::Format, type, place, std::move(message)});
}

/// Looks up the arguments of one call of `str.format` for its fields, and tracks which were used.
class FormatArguments {
 public:
  FormatArguments(Interpreter& interpreter, const Call& call)
      : interpreter_(interpreter), call_(call), is_used_(call.arguments.size()) {}

  /// The value that a field's name, such as `0`, `name`, `0.dotted` or `0[1]`, refers to. Returns
  /// nothing if Python would raise.
  std::optional<Value> resolve(std::string_view name) {
    const auto take_word = [&name] {
      const std::string_view word = name.substr(0, name.find_first_of(".[]"));
      name.remove_prefix(word.size());
      return word;
    };
    const auto first = argument(take_word());
    if (!first) return std::nullopt;
    Value value = *first;
    while (!name.empty()) {
      const char mark = name.front();
      name.remove_prefix(1);
      const std::string_view word = take_word();
      if (mark == '.') value = interpreter_.get_attribute(value, word, call_.place);
      if (mark != '[') continue;
      if (value.object() == nullptr) return Value();
      const auto index = as_index(word);
      value = value.object()->item(
          interpreter_, index ? Value::count(*index) : interpreter_.heap().text(word, call_.place),
          call_.place);
    }
    return value;
  }

  /// Reports, as a mistake, the first positional argument that no field has used.
  void notice_unused() const {
    for (std::size_t i = 0; i < call_.positional_count() && !call_.incomplete; ++i) {
      if (is_used_[i]) continue;
      return interpreter_.world().noticed(interpreter_,
                                          {Mistake::Cause::UnusedArgument, call_.arguments[i].place,
                                           "the format string has no field for this value"});
    }
  }

 private:
  static std::optional<std::size_t> as_index(std::string_view word) {
    std::size_t index = 0;
    const bool is_number = std::from_chars(word.begin(), word.end(), index).ptr == word.end();
    return is_number ? std::optional(index) : std::nullopt;
  }

  std::optional<Value> argument(std::string_view word) {
    const auto index = word.empty() ? next_automatic_++ : as_index(word);
    is_numbered_ = is_numbered_ || (index && !word.empty());
    if (is_numbered_ && next_automatic_ > 0) {
      refuse(interpreter_, "ValueError", call_.place,
             "the format string mixes {} with numbered fields");
      return std::nullopt;
    }
    const CallArgument* found = index ? call_.find(*index) : call_.find(word);
    if (found != nullptr) is_used_[found - call_.arguments.data()] = true;
    if (found != nullptr || call_.incomplete) return found != nullptr ? found->value : Value();
    refuse(interpreter_, index ? "IndexError" : "KeyError", call_.place,
           fmt::format("format() is given no value for the field {{{}}}", word));
    return std::nullopt;
  }

  Interpreter& interpreter_;
  const Call& call_;
  std::vector<bool> is_used_;
  std::size_t next_automatic_ = 0;
  bool is_numbered_ = false;
};

/// Appends `value` as one `%` conversion, such as `5d`, formats it. Returns false if Python would
/// raise.
bool append_conversion(Interpreter& interpreter, TextBuilder& builder, std::string_view conversion,
                       const Value& value, Place place) {
  const char type = conversion.back();
  if (!contains("srac", {&type, 1}) && type_of(value) != nullptr &&
      family_of(value) != Family::Number) {
    refuse(interpreter, "TypeError", place,
           fmt::format("%{} needs a number, but is given {}", type, noun_for(value)));
    return false;
  }
  const std::string_view width = conversion.substr(0, conversion.size() - 1);
  if (conversion == "s") {
    append_field(interpreter, builder, {value, "s", "s"}, place);
  } else if (contains("dif", {&type, 1}) && value.as_number() &&
             width.find_first_not_of("0123456789.") == std::string_view::npos) {
    append_field(interpreter, builder, {value, "", std::string(width) + (type == 'i' ? 'd' : type)},
                 place);
  } else {
    builder.append_hole();
  }
  return true;
}

}  // namespace

void append_field(Interpreter& interpreter, TextBuilder& builder, const Field& field, Place place) {
  const bool plain = field.format.empty() || field.format == "s";
  if (!field.conversion.empty() && field.conversion != "s") return builder.append_hole();
  const Family family = family_of(field.value);
  if (!field.format.empty() && field.conversion.empty() && family != Family::Other &&
      family != Family::Number && (family != Family::String || field.format.ends_with('d'))) {
    refuse(interpreter, "TypeError", place,
           fmt::format("{} does not take the format :{}", noun_for(field.value), field.format));
    return builder.append_hole();
  }
  const Value string = interpreter.to_str(field.value, place);
  if (plain) return builder.append_outline(string);
  const bool whole = field.value.as_int() && !field.format.ends_with('f');
  const bool is_known = !field.conversion.empty() || !field.value.as_number()
                            ? string.text() != nullptr &&
                                  append_formatted(builder, field.format, string.text()->value)
                        : whole ? append_formatted(builder, field.format, *field.value.as_int())
                                : append_formatted(builder, field.format, *field.value.as_number());
  if (!is_known) builder.append_hole();
}

Value format_with_percent(Interpreter& interpreter, const Text& format, const Value& arguments,
                          Place place) {
  const auto* tuple = family_of(arguments) == Family::Tuple ? arguments.as<Sequence>() : nullptr;
  const bool is_counted =
      tuple != nullptr ? !tuple->open
                       : type_of(arguments) != nullptr && family_of(arguments) != Family::Tuple;
  const std::vector<Value> values = tuple != nullptr && is_counted
                                        ? tuple->values
                                        : std::vector{is_counted ? arguments : Value()};
  std::size_t fields = 0;
  bool uses_names = false;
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
    Value value;
    if (const std::size_t close = rest.find(')');
        rest.starts_with('(') && close != std::string_view::npos) {
      if (auto* table = arguments.as<Dict>())
        value = table->item(interpreter,
                            interpreter.heap().slice(format, rest.substr(1, close - 1)), place);
      rest.remove_prefix(close + 1);
      uses_names = true;
    } else if (fields++ < values.size()) {
      // A right operand that is not a known tuple is itself the first field's value. Even an object
      // whose type is not in the API table may have a known string form.
      value = tuple == nullptr && fields == 1 ? arguments : values[fields - 1];
    }
    const std::size_t type = rest.find_first_not_of("0123456789.#-+ hlL");
    if (type != std::string_view::npos && rest[type] == '*') return some_string();
    if (type == std::string_view::npos || !contains("diouxXeEfFgGcrsa", rest.substr(type, 1))) {
      return refuse(interpreter, "ValueError", place,
                    "the format string has a % that begins no field");
    }
    if (!append_conversion(interpreter, builder, rest.substr(0, type + 1), value, place)) return {};
    rest.remove_prefix(type + 1);
  }
  builder.append(format, rest);
  // If a format has no fields, Python accepts any right operand that can be indexed, as it takes
  // that for a mapping.
  const bool is_mapping = tuple == nullptr && is_never_string(arguments) &&
                          family_of(arguments) != Family::Number && fields == 0;
  if (uses_names || fields == values.size()) return builder.finish(interpreter.heap(), place);
  if (!is_counted || is_mapping) return some_string();
  return refuse(interpreter, "TypeError", place,
                fmt::format("the format string has {}, but is given {}", count_of(fields, "field"),
                            count_of(values.size(), "value")));
}

Value format_with_braces(Interpreter& interpreter, const Text& format, const Call& call) {
  TextBuilder builder;
  FormatArguments arguments(interpreter, call);
  std::string_view rest = format.value;
  for (std::size_t at = 0; (at = rest.find_first_of("{}")) != std::string_view::npos;) {
    interpreter.step();
    const bool doubled = at + 1 < rest.size() && rest[at + 1] == rest[at];
    builder.append(format, rest.substr(0, doubled ? at + 1 : at));
    const std::size_t close = doubled ? at + 1 : rest.find('}', at + 1);
    if (close == std::string_view::npos || (!doubled && rest[at] == '}')) {
      return refuse(interpreter, "ValueError", call.place,
                    fmt::format("the format string has a lone {}", rest[at]));
    }
    std::string_view inside = rest.substr(at + 1, close - at - 1);
    rest.remove_prefix(close + 1);
    if (doubled) continue;
    if (contains(inside, "{")) return {};
    Field field;
    for (const auto& [mark, part] : {std::pair(':', &field.format), {'!', &field.conversion}}) {
      if (const std::size_t found = inside.find(mark); found != std::string_view::npos) {
        *part = inside.substr(found + 1);
        inside = inside.substr(0, found);
      }
    }
    const auto value = arguments.resolve(inside);
    if (!value) return {};
    field.value = *value;
    append_field(interpreter, builder, field, call.place);
  }
  builder.append(format, rest);
  arguments.notice_unused();
  return builder.finish(interpreter.heap(), call.place);
}

}  // namespace spacklint::python
