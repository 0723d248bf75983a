#include "lint/python/string_methods.h"

#include <fmt/format.h>
#include "lint/base/strings.h"
#include "lint/python/api_types.h"
#include "lint/python/containers.h"
#include "lint/python/formatting.h"
#include "lint/python/interpreter.h"
#include "lint/python/typed_members.h"

namespace spacklint::python {
namespace {

constexpr std::size_t kNowhere = std::string_view::npos;

/// Evaluates one call of a method of a known string.
class StringCall {
 public:
  StringCall(Interpreter& interpreter, const Text& self, const Call& call)
      : interpreter_(interpreter), heap_(interpreter.heap()), self_(self), call_(call) {}

  Value run(std::string_view name) {
    const std::string_view value = self_.value;
    interpreter_.step(value.size() / 64);
    if (name == "format") return format_with_braces(interpreter_, self_, call_);
    if (name == "join") return join();
    if (name == "lower" || name == "upper" || name == "capitalize") return change_case(name);
    if (name == "split" || name == "rsplit") return split_at(name == "rsplit");
    if (name == "splitlines" && call_.arguments.empty()) return split_lines();
    // The evaluator models `bytes` as strings, so `decode` returns the string itself.
    if (name == "decode") return &self_;
    if (name.ends_with("strip")) return strip(name != "rstrip", name != "lstrip");
    if (name == "startswith" || name == "endswith") return has_end(name == "startswith");
    if (name == "isdigit" || name == "isnumeric" || name == "isalpha") {
      return Value::boolean(
          !value.empty() &&
          std::all_of(value.begin(), value.end(), name == "isalpha" ? is_letter : is_digit));
    }
    if (const auto width = call_.get(0).as_int(); name == "zfill" && width) {
      const std::string format = "0>" + std::to_string(*width);
      TextBuilder builder;
      append_field(interpreter_, builder, {&self_, "", format}, call_.place);
      return builder.finish(heap_, call_.place);
    }
    const Text* first = call_.get(0).text();
    if (first == nullptr || first->value.empty()) return {};
    return with_needle(name, first->value);
  }

 private:
  Value part(std::string_view piece) { return heap_.slice(self_, piece); }

  Value with_needle(std::string_view name, std::string_view needle) {
    const std::string_view value = self_.value;
    if (name == "replace") return replace(needle);
    if (name == "removeprefix")
      return part(value.substr(value.starts_with(needle) ? needle.size() : 0));
    if (name == "removesuffix") {
      return part(value.substr(0, value.size() - (value.ends_with(needle) ? needle.size() : 0)));
    }
    if (call_.arguments.size() > 1) return {};
    const std::size_t at = name.starts_with('r') ? value.rfind(needle) : value.find(needle);
    if (name == "count") return Value::count(pieces(needle, kNowhere, false).size() - 1);
    if (is_one_of(name, {"find", "rfind", "index", "rindex"}) && is_ascii(value)) {
      if (at != kNowhere) return Value::count(at);
      if (name.ends_with("find")) return Value::integer(-1);
      return interpreter_.raise({Raise::Cause::Data, "ValueError", call_.place,
                                 fmt::format("'{}' is not in the string", needle)});
    }
    if (name != "partition" && name != "rpartition") return {};
    const std::size_t begin = at != kNowhere ? at : name == "partition" ? value.size() : 0;
    const std::size_t length = at != kNowhere ? needle.size() : 0;
    return Sequence::make(interpreter_, Sequence::Flavour::Tuple,
                          {{part(value.substr(0, begin)), part(value.substr(begin, length)),
                            part(value.substr(begin + length))}});
  }

  Value change_case(std::string_view name) {
    if (!is_ascii(self_.value)) return {};
    std::string changed = name == "upper" ? to_upper(self_.value) : to_lower(self_.value);
    if (name == "capitalize") changed.replace(0, 1, to_upper(changed.substr(0, 1)));
    return changed == self_.value ? &self_ : heap_.text(changed, self_.origin);
  }

  Value join() {
    const Items items = interpreter_.iterate(call_.get(0), call_.place);
    TextBuilder builder;
    for (const Value& item : items.values) {
      if (is_never_string(item)) {
        return interpreter_.raise(
            {Raise::Cause::Type, "TypeError", call_.place,
             fmt::format("join() needs strings, but one item is {}", noun_for(item))});
      }
      if (&item != items.values.data()) builder.append(self_);
      builder.append_outline(item);
    }
    return items.open ? Value() : builder.finish(heap_, call_.place);
  }

  /// Splits the string at `separator`, at most `most` times, starting from the end if `from_end` is
  /// set.
  std::vector<std::string_view> pieces(std::string_view separator, std::size_t most,
                                       bool from_end) {
    std::vector<std::string_view> result;
    std::string_view rest = self_.value;
    for (std::size_t at = 0; most-- > 0 && (at = from_end ? rest.rfind(separator)
                                                          : rest.find(separator)) != kNowhere;) {
      interpreter_.step();
      const std::string_view before = rest.substr(0, at);
      const std::string_view after = rest.substr(at + separator.size());
      result.push_back(from_end ? after : before);
      rest = from_end ? before : after;
    }
    result.push_back(rest);
    if (from_end) std::reverse(result.begin(), result.end());
    return result;
  }

  Value split_at(bool from_end) {
    const Value separator = call_.get(0, "sep", Value::none());
    const auto most = call_.get(1, "maxsplit", Value::integer(-1)).as_int();
    const bool by_text = separator.text() != nullptr && !separator.text()->value.empty();
    if (!most || !(by_text || (separator.is_none() && *most < 0))) return {};
    Items items;
    for (const std::string_view piece :
         by_text ? pieces(separator.text()->value, *most, from_end) : split_words(self_.value)) {
      items.values.push_back(part(piece));
    }
    return Sequence::make(interpreter_, Sequence::Flavour::List, std::move(items));
  }

  Value split_lines() {
    // Python's `splitlines` also splits at these characters, which is not modelled, so the result
    // is unknown.
    if (self_.value.find_first_of("\r\v\f\x1c\x1d\x1e") != kNowhere) return {};
    Items items;
    for (const std::string_view line : pieces("\n", kNowhere, false))
      items.values.push_back(part(line));
    if (items.values.back().text()->value.empty()) items.values.pop_back();
    return Sequence::make(interpreter_, Sequence::Flavour::List, std::move(items));
  }

  Value replace(std::string_view old) {
    const Text* replacement = call_.get(1).text();
    const auto most = call_.get(2, "count", Value::integer(-1)).as_int();
    if (replacement == nullptr || !most) return {};
    const auto kept = pieces(old, *most, false);
    if (kept.size() == 1) return &self_;
    TextBuilder builder;
    for (const std::string_view& piece : kept) {
      if (&piece != kept.data()) builder.append(*replacement);
      builder.append(self_, piece);
    }
    return builder.build(heap_, self_.origin);
  }

  Value strip(bool front, bool back) {
    const Value given = call_.get(0, {}, Value::none());
    if (given.text() == nullptr && !given.is_none()) return {};
    const std::string_view unwanted = given.is_none() ? " \t\n\r\f\v" : given.text()->value;
    std::string_view rest = self_.value;
    if (front) rest.remove_prefix(std::min(rest.find_first_not_of(unwanted), rest.size()));
    if (back) rest = rest.substr(0, rest.find_last_not_of(unwanted) + 1);
    return part(rest);
  }

  Value has_end(bool front) {
    const Value given = call_.get(0);
    const Items ends = given.text() != nullptr ? Items{{given}} : interpreter_.iterate(given);
    if (ends.open || call_.arguments.size() > 1) return {};
    for (const Value& end : ends.values) {
      if (end.text() == nullptr) return {};
      if (front ? self_.value.starts_with(end.text()->value)
                : self_.value.ends_with(end.text()->value)) {
        return Value::boolean(true);
      }
    }
    return Value::boolean(false);
  }

  Interpreter& interpreter_;
  Heap& heap_;
  const Text& self_;
  const Call& call_;
};

}  // namespace

Value call_string_method(Interpreter& interpreter, const Value& self, std::string_view name,
                         const Call& call) {
  if (!may_have_attribute(interpreter, self, name))
    return raise_missing_member(interpreter, self, name, call.place);
  const auto typed = call_table_member(interpreter, "str", name, call, self);
  if (!typed || self.text() == nullptr) return typed.value_or(Value());
  const Value result = StringCall(interpreter, *self.text(), call).run(name);
  return result.type() == Value::Type::Unknown ? *typed : result;
}

Value slice_string(Interpreter& interpreter, const Text& text, std::optional<std::int64_t> from,
                   std::optional<std::int64_t> to) {
  interpreter.step(text.value.size() / 64);
  if (!is_ascii(text.value)) return {};
  const Span part = resolve_slice(from, to, text.value.size());
  return interpreter.heap().slice(text, text.value.substr(part.begin, part.size()));
}

}  // namespace spacklint::python
