#pragma once

#include <map>
#include <memory>
#include <span>
#include <string>

#include <functional>
#include "upstream/metadata/outlook.h"
#include "upstream/tree/files.h"

namespace spacklint::upstream::meson {

/// What is known of a value of Meson's.
struct Value {
  enum class Type : std::uint8_t {
    Unknown,
    Bool,
    Int,
    String,
    Array,
    Dict,
    Feature,
    /// The result of looking for a dependency, a program or a subproject. For a subproject, `text`
    /// is its name.
    Found,
    Disabler,
    /// A built-in object. `text` is `meson`, `machine`, `compiler`, `fs`, or the generated name of
    /// a `configuration_data`. For a partly known CPU family, Meson version or array length, `text`
    /// is `processor`, `version` or `length`.
    Object,
  };

  Type type = Type::Unknown;
  /// Whether a Bool is true, a Feature is enabled, or a Found was found. For an Array or its
  /// `length` object, whether the array has any item.
  Chance truth{};
  /// Whether a Feature is disabled.
  Chance is_disabled{};
  long number = 0;
  std::string text{};
  /// The items of an Array, or the keys and values of a Dict in alternation.
  std::shared_ptr<const std::vector<Value>> shared_items{};
  /// A measure of this value's size, for the limits. It counts the values nested in it and the
  /// length of their strings.
  std::size_t weight = 1;
  /// Whether this item of an Array may be absent. An Unknown item with this flag stands for any
  /// number of items.
  bool is_perhaps = false;
  /// Whether this value may be a disabler, which makes Meson skip any call that it is passed to.
  bool may_disable = false;

  static Value boolean(Chance truth) { return {Type::Bool, std::move(truth)}; }
  static Value integer(long number) { return {.type = Type::Int, .number = number}; }
  static Value object(std::string name) { return {.type = Type::Object, .text = std::move(name)}; }
  static Value found(Chance truth) { return {Type::Found, std::move(truth)}; }
  /// `string` and `of_items` return an Unknown if the value would be very large.
  static Value string(std::string text);
  static Value of_items(Type type, std::vector<Value> items);

  std::span<const Value> items() const {
    return shared_items != nullptr ? *shared_items : std::span<const Value>();
  }
  const std::string* as_string() const { return type == Type::String ? &text : nullptr; }
  Chance as_condition() const { return type == Type::Bool ? truth : Chance(); }
  /// The value of a Dict for a key; null if it has none.
  const Value* at(std::string_view key) const;
  /// Adds the items of an Array to `all`, flattening nested arrays. Any other value adds itself.
  void flatten(std::vector<Value>& all) const;
  /// The value as text, if it is a known String, Int or Bool.
  std::optional<std::string> shown() const;
};

struct Arguments {
  Line line;
  std::vector<Value> positional{};
  std::map<std::string, Value, std::less<>> keywords{};
  /// Whether the call has a `kwargs:` of unknown value, which may hold any keyword.
  bool has_other_keywords = false;

  /// The positional argument at `index`, or an Unknown if there are too few.
  const Value& operator[](std::size_t index) const;
  /// The value of a keyword argument, or `fallback` if the keyword is certainly absent.
  Value get(std::string_view keyword, const Value& fallback = {}) const;
  bool may_have(std::string_view keyword) const {
    return has_other_keywords || keywords.contains(keyword);
  }
  /// The positional arguments from index `first` on, with arrays flattened.
  std::vector<Value> flat(std::size_t first = 0) const;
};

Value choose(const Chance& condition, const Value& one, const Value& other);
/// Applies a binary operator that does not short-circuit. The sign `[` stands for indexing.
Value operate(std::string_view sign, const Value& left, const Value& right);
/// Calls a method of a string, number, boolean, array or dictionary.
Value call_plain_method(const Value& object, std::string_view method, const Arguments& arguments);
/// Replaces each `@name@` of a format. `value_of` gives null for a name that is no placeholder.
Value fill(std::string_view format, const std::function<const Value*(std::string_view)>& value_of);

}  // namespace spacklint::upstream::meson
