#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <typeinfo>
#include <vector>

#include "lint/base/small_vector.h"
#include "lint/source/text.h"

namespace spacklint::python {

class Interpreter;
class Object;
struct Alternative;
struct ApiType;
struct Raise;

/// A hole: the placeholder, in a partly known string, for each run of characters that is not known.
inline constexpr char kHole = '\0';
/// The placeholder for an unknown part of a string that is known to be compiler flags, with no
/// space at either end.
inline constexpr std::string_view kFlagsHole("\0\1\0", 3);

/// A condition whose truth is not known, as a Boolean formula over tests that the World defines.
struct Guard {
  /// `Opaque` is a test of which nothing is known, not even that it equals another.
  enum class Kind : std::uint8_t { Test, Opaque, Not, And, Or };
  Kind kind = Kind::Opaque;
  /// For the kind `Test`, the number by which the World identifies the test.
  std::uint32_t test = 0;
  const Guard* left = nullptr;
  const Guard* right = nullptr;
};

/// The values that a variable may have after branches that set it differently have joined.
struct Alternatives {
  /// The type that all the alternatives have; null if they have no common type.
  const ApiType* type = nullptr;
  /// The possible values, of which one is the real value.
  std::span<const Alternative> all;
};

/// A Python value, which may be unknown or known only in part. It is cheap to copy, and a Heap owns
/// what it points to.
class Value {
 public:
  /// Of a `Typed` value only the class is known, and a `Partial` value is a string with unknown
  /// parts.
  enum class Type : std::uint8_t {
    Unknown,
    Guard,
    Typed,
    Partial,
    None,
    Bool,
    Int,
    Float,
    Str,
    Object
  };

  Value() = default;
  Value(const Text* text) : type_(Type::Str), text_(text) {}
  Value(Object* object) : type_(Type::Object), object_(object) {}
  Value(const Guard* formula) : type_(Type::Guard), formula_(formula) {}
  Value(const ApiType* type) : type_(Type::Typed), typed_(type) {}
  static Value partial(const Text* outline) {
    Value value(outline);
    value.type_ = Type::Partial;
    return value;
  }
  /// A value that is one of `several`. Its type is `Typed` or `Unknown`, and only code that calls
  /// `alternatives` sees the possible values.
  static Value one_of(const Alternatives* several) {
    Value value(several->type != nullptr ? Type::Typed : Type::Unknown, 0);
    value.has_alternatives_ = true;
    value.alternatives_ = several;
    return value;
  }
  static Value none() { return Value(Type::None, 0); }
  static Value boolean(bool truth) { return Value(Type::Bool, truth ? 1 : 0); }
  static Value integer(std::int64_t number) { return Value(Type::Int, number); }
  static Value count(std::size_t number) { return integer(static_cast<std::int64_t>(number)); }
  static Value real(double number) {
    Value value(Type::Float, 0);
    value.real_ = number;
    return value;
  }

  Type type() const { return type_; }
  bool is_unknown() const { return type_ <= Type::Partial; }
  bool is_none() const { return type_ == Type::None; }

  /// The accessors from here on return null or nothing for a value of another type. A bool counts
  /// as a number.
  const Text* text() const { return type_ == Type::Str ? text_ : nullptr; }
  /// The text of a string that is known in whole or in part.
  const Text* outline() const { return type_ == Type::Partial ? text_ : text(); }
  const ApiType* typed() const {
    if (type_ != Type::Typed) return nullptr;
    return has_alternatives_ ? alternatives_->type : typed_;
  }
  /// The possible values, if this value is known to be one of a few. Otherwise the span is empty.
  std::span<const Alternative> alternatives() const;
  Object* object() const { return type_ == Type::Object ? object_ : nullptr; }
  const Guard* formula() const { return type_ == Type::Guard ? formula_ : nullptr; }
  std::optional<bool> as_bool() const {
    return type_ == Type::Bool ? std::optional(integer_ != 0) : std::nullopt;
  }
  std::optional<std::int64_t> as_int() const {
    return type_ == Type::Int || type_ == Type::Bool ? std::optional(integer_) : std::nullopt;
  }
  std::optional<double> as_number() const {
    if (type_ == Type::Float) return real_;
    return as_int() ? std::optional(static_cast<double>(integer_)) : std::nullopt;
  }
  template <typename T>
  T* as() const;

  /// Whether this and `other` are certainly the same value: one object, or equal strings or
  /// numbers.
  bool same(const Value& other) const;
  /// Whether this and `other` are unknown values of which exactly the same is known, as when one
  /// was copied from the other.
  bool is_copy_of(const Value& other) const;

 private:
  Value(Type type, std::int64_t integer) : type_(type), integer_(integer) {}

  Type type_ = Type::Unknown;
  bool has_alternatives_ = false;
  union {
    std::int64_t integer_ = 0;
    double real_;
    const Text* text_;
    Object* object_;
    const Guard* formula_;
    const ApiType* typed_;
    const Alternatives* alternatives_;
  };
};

struct Alternative {
  /// The possible value. It is never an Object, whose contents could change unnoticed, and it has
  /// no alternatives itself.
  Value value;
  /// The condition under which `value` is the real value.
  const Guard* guard = nullptr;
};

inline std::span<const Alternative> Value::alternatives() const {
  return has_alternatives_ ? alternatives_->all : std::span<const Alternative>();
}

struct CallArgument {
  Value value;
  /// The argument's keyword, or "" for a positional argument.
  std::string_view name;
  Place keyword;
  Place place;
};

using CallArguments = SmallVector<CallArgument, 4>;

struct Call {
  Place place;
  /// The call's arguments, with the positional ones first.
  CallArguments arguments;
  /// Whether the call unpacks an unknown `*` or `**` argument, which may add more arguments.
  bool incomplete = false;
  /// How many of the arguments, such as `self`, are not written in the call.
  std::uint8_t bound = 0;

  std::size_t positional_count() const;
  /// The argument at `index` or called `name`; null if there is none.
  const CallArgument* find(std::size_t index, std::string_view name = {}) const;
  const CallArgument* find(std::string_view name) const { return find(arguments.size(), name); }
  /// The value of the argument at `index` or called `name`. It is `fallback` if that argument is
  /// certainly absent, and unknown if it may be hidden in a `*` or `**`.
  Value get(std::size_t index, std::string_view name = {}, Value fallback = {}) const;
};

/// What iterating over a value gives.
struct Items {
  std::vector<Value> values;
  /// Whether the items are uncertain: there may be others than `values`, and those may be absent.
  bool open = false;
  /// The type of the items that are not listed in `values`; null if it is not known.
  const ApiType* element = nullptr;

  /// An unknown value that stands for any item that is not listed in `values`.
  Value other() const { return element != nullptr ? Value(element) : Value(); }
};

enum class Comparison : std::uint8_t { Equal, NotEqual, Less, LessEqual, Greater, GreaterEqual };

/// Whether `order` (negative, zero or positive) is what `comparison` asks for.
bool order_matches(Comparison comparison, int order);

/// A Python value that is not a string, a number, a bool or None. By default, every operation on it
/// gives an unknown result.
class Object {
 public:
  virtual ~Object() = default;

  /// The name of the object's class in the API table, or "" if the table has none for it.
  virtual std::string_view type_name() const { return {}; }
  /// How a message names the object. If this is empty, the name of its class is used.
  virtual std::string noun() const { return {}; }
  /// Whether the object is certainly a function or a method, so that using it as data is a mistake.
  virtual bool is_function() const { return false; }
  /// Lets the object add help or a suggestion to the AttributeError for an attribute that it lacks.
  virtual void explain_missing(Interpreter&, Raise&) {}
  virtual void set_attribute(Interpreter&, std::string_view /*name*/, const Value&, Place) {}
  virtual void set_item(Interpreter&, const Value& /*key*/, const Value&, Place) {}
  /// The object's attribute of that name, or nothing if it certainly has no such attribute.
  virtual std::optional<Value> attribute(Interpreter&, std::string_view /*name*/, Place) {
    return Value();
  }
  virtual Value call(Interpreter&, const Call&) { return {}; }
  virtual Value item(Interpreter&, const Value& /*key*/, Place) { return {}; }
  virtual Value slice(Interpreter&, std::optional<std::int64_t> /*from*/,
                      std::optional<std::int64_t> /*to*/, Place) {
    return {};
  }
  virtual Value contains(Interpreter&, const Value& /*element*/, Place) { return {}; }
  virtual Items items(Interpreter&) { return {{}, true}; }
  /// The strings that the object may stand for, each with its condition. The list is empty if they
  /// are not all known.
  virtual std::vector<Alternative> alternatives(Interpreter&, Place) { return {}; }
  virtual Value str(Interpreter&) { return {}; }
  virtual Value truth(Interpreter&, Place) { return {}; }
  virtual Value compare(Interpreter&, Comparison, const Value& /*other*/, Place) { return {}; }
  /// Whether the object is a placeholder for a value that may be anything, even None.
  virtual bool is_vague() const { return false; }
  /// Whether the object, as a member of a class, takes the instance as its first argument.
  virtual bool binds() const { return false; }
  /// Called at the start of a `with` whose context manager is this object.
  virtual void enter(Interpreter&) {}
  /// Called at the end of a `with` whose context manager is this object.
  virtual void exit(Interpreter&) {}
};

template <typename T>
T* Value::as() const {
  static_assert(std::is_final_v<T>);
  Object* const held = object();
  // The type_info objects are compared by address, since `==` would also compare the names of types
  // that differ, which is slow.
  return held != nullptr && &typeid(*held) == &typeid(T) ? static_cast<T*>(held) : nullptr;
}

}  // namespace spacklint::python
