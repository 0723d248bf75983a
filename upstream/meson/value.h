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
    /// A dependency, a program or a subproject, whose `text` is then its name.
    Found,
    Disabler,
    /// `text` says which: `meson`, `machine`, `compiler`, `fs`, or the name of configuration data.
    /// It is `processor`, `version` or `length` for such a value that is known only in part.
    Object,
  };

  Type type = Type::Unknown;
  /// Whether a Bool is true, a Feature enabled, or a Found found. For an Array and for its
  /// `length`,
  /// whether it has any item.
  Chance truth{};
  /// For a Feature.
  Chance is_disabled{};
  long number = 0;
  std::string text{};
  /// For an Array, and for a Dict, whose keys and values take turns.
  std::shared_ptr<const std::vector<Value>> shared_items{};
  /// The number of values in it at any depth, with their texts.
  std::size_t weight = 1;
  /// As an item of an Array, it may be absent. If it is Unknown, it stands for any number.
  bool is_perhaps = false;
  /// It may be a disabler, which skips any call that it is passed to.
  bool may_disable = false;

  static Value boolean(Chance truth) { return {Type::Bool, std::move(truth)}; }
  static Value integer(long number) { return {.type = Type::Int, .number = number}; }
  static Value object(std::string name) { return {.type = Type::Object, .text = std::move(name)}; }
  static Value found(Chance truth) { return {Type::Found, std::move(truth)}; }
  /// These two give an Unknown for a value that is very large.
  static Value string(std::string text);
  static Value of_items(Type type, std::vector<Value> items);

  std::span<const Value> items() const {
    return shared_items != nullptr ? *shared_items : std::span<const Value>();
  }
  const std::string* as_string() const { return type == Type::String ? &text : nullptr; }
  Chance as_condition() const { return type == Type::Bool ? truth : Chance(); }
  /// The value of a Dict for a key; null if it has none.
  const Value* at(std::string_view key) const;
  /// Adds its items at any depth to `all`, or itself if it is no Array.
  void flatten(std::vector<Value>& all) const;
  /// Nothing unless it is a known String, Int or Bool.
  std::optional<std::string> shown() const;
};

struct Arguments {
  Line line;
  std::vector<Value> positional{};
  std::map<std::string, Value, std::less<>> keywords{};
  /// A `kwargs:` that is not known may hold any keyword.
  bool has_other_keywords = false;

  /// An Unknown if there are too few.
  const Value& operator[](std::size_t index) const;
  /// `fallback` if the keyword is certainly absent.
  Value get(std::string_view keyword, const Value& fallback = {}) const;
  bool may_have(std::string_view keyword) const {
    return has_other_keywords || keywords.contains(keyword);
  }
  /// The positional ones from `first` on, with arrays taken apart.
  std::vector<Value> flat(std::size_t first = 0) const;
};

Value choose(const Chance& condition, const Value& one, const Value& other);
/// For the operators that evaluate both operands, with `[` for an index.
Value operate(std::string_view sign, const Value& left, const Value& right);
/// For the methods of strings, numbers, booleans, arrays and dictionaries.
Value call_plain_method(const Value& object, std::string_view method, const Arguments& arguments);
/// Replaces each `@name@` of a format. `value_of` gives null for a name that is no placeholder.
Value fill(std::string_view format, const std::function<const Value*(std::string_view)>& value_of);

}  // namespace spacklint::upstream::meson
