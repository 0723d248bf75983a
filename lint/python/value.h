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

/// Stands in a partly known string for each run of characters that is not known.
inline constexpr char kHole = '\0';
/// A hole that is known to hold compiler flags, with no space at either end.
inline constexpr std::string_view kFlagsHole("\0\1\0", 3);

/// A truth that is not known, in terms of tests that the evaluator's user defines.
struct Guard {
  /// `Opaque` is a test of which nothing is known, not even that it equals another.
  enum class Kind : std::uint8_t { Test, Opaque, Not, And, Or };
  Kind kind = Kind::Opaque;
  /// The user's number for a `Test`.
  std::uint32_t test = 0;
  const Guard* left = nullptr;
  const Guard* right = nullptr;
};

/// What is known of a value where branches have joined.
struct Alternatives {
  /// The type that they all have; null if there is none.
  const ApiType* type = nullptr;
  /// One of them is the value.
  std::span<const Alternative> all;
};

/// A Python value, or the admission that it is not known. Cheap to copy; a Heap owns what it
/// points to.
class Value {
 public:
  /// Of a `Typed` value only the class is known, and a `Partial` one is a string with holes.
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
  /// It counts as `Typed` or `Unknown`, and tells more only to code that asks for `alternatives`.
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

  /// Each of these is null or empty for a value of another type. A bool counts as a number.
  const Text* text() const { return type_ == Type::Str ? text_ : nullptr; }
  /// The text of a string that is known in whole or in part.
  const Text* outline() const { return type_ == Type::Partial ? text_ : text(); }
  const ApiType* typed() const {
    if (type_ != Type::Typed) return nullptr;
    return has_alternatives_ ? alternatives_->type : typed_;
  }
  /// Empty unless the value is known to be one of a few.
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

  /// Whether it is certainly the same value: one object, or equal strings or numbers.
  bool same(const Value& other) const;
  /// Whether just as much is known of both, because one was copied from the other.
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
  /// It is never an object, whose contents could change unseen, and has no alternatives itself.
  Value value;
  /// If this holds, it is the value.
  const Guard* guard = nullptr;
};

inline std::span<const Alternative> Value::alternatives() const {
  return has_alternatives_ ? alternatives_->all : std::span<const Alternative>();
}

struct CallArgument {
  Value value;
  /// Empty for a positional argument.
  std::string_view name;
  Place keyword;
  Place place;
};

using CallArguments = SmallVector<CallArgument, 4>;

struct Call {
  Place place;
  /// The positional ones first.
  CallArguments arguments;
  /// An unknown `*` or `**` may add more.
  bool incomplete = false;
  /// How many of the arguments, such as `self`, are not written in the call.
  std::uint8_t bound = 0;

  std::size_t positional_count() const;
  /// The argument at `index` or called `name`; null if there is none.
  const CallArgument* find(std::size_t index, std::string_view name = {}) const;
  const CallArgument* find(std::string_view name) const { return find(arguments.size(), name); }
  /// Its value, or `fallback` if it is certainly absent.
  Value get(std::size_t index, std::string_view name = {}, Value fallback = {}) const;
};

/// What iterating over a value gives.
struct Items {
  std::vector<Value> values;
  /// There may be others, and these may be absent.
  bool open = false;
  /// The type of those others; null if it is not known.
  const ApiType* element = nullptr;

  /// Stands for any of those others.
  Value other() const { return element != nullptr ? Value(element) : Value(); }
};

enum class Comparison : std::uint8_t { Equal, NotEqual, Less, LessEqual, Greater, GreaterEqual };

/// Whether `order` (negative, zero or positive) is what `comparison` asks for.
bool order_matches(Comparison comparison, int order);

/// Anything that is not a plain scalar. By default every operation on it is unknown.
class Object {
 public:
  virtual ~Object() = default;

  /// The name of its class in the API table, if it has one there.
  virtual std::string_view type_name() const { return {}; }
  /// How a message names it, if not by its class.
  virtual std::string noun() const { return {}; }
  /// Whether it is certainly a function or a method, and so of no use as data.
  virtual bool is_function() const { return false; }
  /// Adds what it knows of an attribute that it lacks.
  virtual void explain_missing(Interpreter&, Raise&) {}
  virtual void set_attribute(Interpreter&, std::string_view /*name*/, const Value&, Place) {}
  virtual void set_item(Interpreter&, const Value& /*key*/, const Value&, Place) {}
  /// Nothing if it certainly has no such attribute.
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
  /// The strings that it may stand for; none if they are not all known.
  virtual std::vector<Alternative> alternatives(Interpreter&, Place) { return {}; }
  virtual Value str(Interpreter&) { return {}; }
  virtual Value truth(Interpreter&, Place) { return {}; }
  virtual Value compare(Interpreter&, Comparison, const Value& /*other*/, Place) { return {}; }
  /// Whether it stands for a value that may be anything, even None.
  virtual bool is_vague() const { return false; }
  /// Whether, as a member of a class, it takes the instance as its first argument.
  virtual bool binds() const { return false; }
  /// As the subject of a `with`.
  virtual void enter(Interpreter&) {}
  virtual void exit(Interpreter&) {}
};

template <typename T>
T* Value::as() const {
  static_assert(std::is_final_v<T>);
  Object* const held = object();
  // By address, since `==` goes on to compare the names of types that differ.
  return held != nullptr && &typeid(*held) == &typeid(T) ? static_cast<T*>(held) : nullptr;
}

}  // namespace spacklint::python
