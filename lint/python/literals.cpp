#include <charconv>
#include <cstdlib>

#include "lint/base/strings.h"
#include "lint/python/formatting.h"
#include "lint/python/interpreter.h"

namespace spacklint::python {
namespace {

/// Appends what the escape sequence at the start of `rest` means, and returns its length. Returns 0
/// for an escape that is not decoded, such as `\x41`.
std::size_t append_escape(TextBuilder& builder, std::string_view rest) {
  constexpr std::string_view kWritten = "\\'\"abfnrtv";
  constexpr std::string_view kMeant = "\\'\"\a\b\f\n\r\t\v";
  const char c = rest.size() > 1 ? rest[1] : '\0';
  if (c == '\n' || c == '\r') return c == '\n' ? 2 : 3;
  if (const std::size_t index = kWritten.find(c); index != std::string_view::npos) {
    builder.append(kMeant.substr(index, 1));
    return 2;
  }
  if (c == 'x' || c == 'u' || c == 'U' || c == 'N' || is_digit(c)) return 0;
  builder.append("\\");
  return 1;
}

/// Appends the characters at `content`, keeping their place wherever they are copied as written.
void append_content(TextBuilder& builder, Place content, const Quoting& quoting) {
  const std::string_view written = content.text();
  std::size_t copied = 0;
  const auto copy_up_to = [&](std::size_t end) {
    builder.append(
        Place{content.file, Span::of(content.span.begin + copied, content.span.begin + end)});
  };
  for (std::size_t at = 0; at < written.size(); ++at) {
    const char c = written[at];
    if (c > '\r' && c < '{' && c != '\\') continue;
    if (c == '\r' || (quoting.formatted && (c == '{' || c == '}'))) {
      // A doubled brace stands for one brace, and CRLF for LF, so the first byte of the pair is
      // dropped.
      copy_up_to(at);
      copied = ++at;
    } else if (c == '\\' && !quoting.raw) {
      copy_up_to(at);
      const std::size_t length = append_escape(builder, written.substr(at));
      if (length == 0) builder.append_hole();
      copied = at + (length == 0 ? 2 : length);
      at = copied - 1;
    }
  }
  copy_up_to(written.size());
}

}  // namespace

Value Interpreter::evaluate_number(const Node& node) {
  if (text(node).size() == 1) return Value::integer(text(node)[0] - '0');
  const std::string digits = to_lower(replace_all(text(node), "_", ""));
  const char* const end = digits.data() + digits.size();
  if (node.kind == Kind::Float) {
    char* rest = nullptr;
    const double number = std::strtod(digits.c_str(), &rest);
    return rest == end ? Value::real(number) : Value();
  }
  const int base = digits.starts_with("0x")   ? 16
                   : digits.starts_with("0o") ? 8
                   : digits.starts_with("0b") ? 2
                                              : 10;
  std::int64_t number = 0;
  const auto [stop, error] =
      std::from_chars(digits.data() + (base == 10 ? 0 : 2), end, number, base);
  return stop == end && error == std::errc() ? Value::integer(number) : Value();
}

void Interpreter::append_string(TextBuilder& builder, const Node& node) {
  const Quoting quoting = Quoting::of(text(node));
  if (node.kind == Kind::String)
    return append_content(builder, {place(node).file, quoting.content(node.span)}, quoting);
  for (const Node& part : node.children()) {
    if (part.kind == Kind::Characters) {
      append_content(builder, place(part), quoting);
      continue;
    }
    Field field{evaluate(part[0])};
    for (const Node& modifier : part.children().subspan(1)) {
      (modifier.kind == Kind::Conversion ? field.conversion : field.format) =
          text(modifier).substr(1);
    }
    const bool echoes_name = part.size() == 1 && text(part).ends_with("=}");
    if (echoes_name) field.conversion = "r";
    append_field(*this, builder, field, place(part));
  }
}

Value Interpreter::evaluate_string(const Node& node) {
  const Place origin = place(node);
  if (node.kind == Kind::String) {
    const Place content{origin.file, Quoting::of(text(node)).content(node.span)};
    // A string with no backslash or carriage return can point straight into the file. Without a
    // backslash, only a triple-quoted string can hold a carriage return.
    if (!contains(content.text(), "\\") &&
        (origin.span.end - content.span.end == 1 || !contains(content.text(), "\r")))
      return heap_.literal(content, origin);
  }
  TextBuilder builder;
  if (node.kind != Kind::Concatenation) {
    append_string(builder, node);
    return builder.finish(heap_, origin);
  }
  Value previous;
  for (const Node& part : node.children()) {
    const Value string = evaluate_string(part);
    world_.joined(*this, std::exchange(previous, string), string, place(part));
    builder.append_outline(string);
  }
  return builder.finish(heap_, origin);
}

}  // namespace spacklint::python
