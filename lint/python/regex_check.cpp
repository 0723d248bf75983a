#include "lint/python/regex_check.h"

#include <fmt/format.h>

#include "lint/base/strings.h"
#include "lint/python/interpreter.h"

namespace spacklint::python {
namespace {

/// Removes the character after a backslash from the front of `rest`. Returns what is
/// wrong with that escape, or "".
std::string take_escape(std::string_view& rest, bool in_class) {
  if (rest.empty()) return "it ends in a backslash";
  const char c = rest.front();
  rest.remove_prefix(1);
  const std::string_view letters = in_class ? "abdDfnNrsStuUvwWx" : "aAbBdDfnNrsStuUvwWxzZ";
  if (is_letter(c) && letters.find(c) == std::string_view::npos)
    return fmt::format("\\{} is not an escape", c);
  return "";
}

/// Removes a character class from the front of `rest`, whose `[` is already consumed. Returns what
/// is wrong with it, or "".
std::string take_class(std::string_view& rest) {
  if (rest.starts_with('^')) rest.remove_prefix(1);
  for (bool first = true; !rest.empty(); first = false) {
    const char c = rest.front();
    rest.remove_prefix(1);
    if (c == ']' && !first) return "";
    if (c == '\\') {
      if (std::string fault = take_escape(rest, true); !fault.empty()) return fault;
      // The digits of an escape such as `\x41` are skipped, so that the last is not taken for the
      // start of a range.
      while (!rest.empty() && is_hex_digit(rest.front())) rest.remove_prefix(1);
    } else if (rest.size() > 1 && rest[0] == '-' && rest[1] != ']' && rest[1] != '\\') {
      if (c > rest[1] && rest[1] > kHole)
        return fmt::format("the range {}-{} runs backwards", c, rest[1]);
      rest.remove_prefix(2);
    }
  }
  return "a [ is never closed";
}

}  // namespace

PatternShape scan_pattern(std::string_view pattern) {
  PatternShape shape;
  std::size_t depth = 0;
  bool can_repeat = false;
  for (std::string_view rest = pattern; !rest.empty() && shape.fault.empty();) {
    const char c = rest.front();
    rest.remove_prefix(1);
    if (c == '\\') {
      shape.fault = take_escape(rest, false);
    } else if (c == '[') {
      shape.fault = take_class(rest);
    } else if (c == '(') {
      ++depth;
      if (!rest.starts_with('?') || rest.starts_with("?P<")) ++shape.groups;
      if (rest.starts_with('?')) rest.remove_prefix(1);
    } else if (c == ')' && depth-- == 0) {
      shape.fault = "a ) closes nothing";
    } else if ((c == '*' || c == '+' || c == '?') && !can_repeat) {
      shape.fault = fmt::format("{} has nothing to repeat", c);
    } else if ((c == '*' || c == '+' || c == '?') && rest.starts_with('*')) {
      shape.fault = "* repeats a repeat";
    }
    can_repeat = c != '(' && c != '|' && c != '^' && c != '$';
  }
  if (shape.fault.empty() && depth > 0) shape.fault = "a ( is never closed";
  return shape;
}

bool check_pattern(Interpreter& in, const CallArgument& pattern, bool has_flags) {
  const Text* text = pattern.value.outline();
  if (text == nullptr) return true;
  if (contains(text->value, "#") && (has_flags || contains(text->value, "(?"))) return true;
  in.step(text->value.size() / 64);
  const std::string fault = scan_pattern(text->value).fault;
  if (fault.empty()) return true;
  in.raise({.cause = Raise::Cause::Pattern,
            .type = "re.error",
            .place = pattern.place,
            .message = "this is not a valid regular expression: " + fault,
            .help = "escape what is meant literally"});
  return false;
}

}  // namespace spacklint::python
