#include "lint/python/interpreter.h"

#include <fmt/format.h>

#include "lint/base/limits.h"
#include "lint/base/strings.h"
#include "lint/python/api_types.h"
#include "lint/python/containers.h"
#include "lint/python/operand_checks.h"
#include "lint/python/string_methods.h"
#include "lint/python/typed_members.h"

namespace spacklint::python {
namespace {

class BoundNativeMethod final : public Object {
 public:
  BoundNativeMethod(Value self, std::string_view name, Interpreter::MethodBody body)
      : self_(self), name_(name), body_(body) {}
  Value call(Interpreter& interpreter, const Call& call) override {
    return body_(interpreter, self_, name_, call);
  }
  std::string noun() const override { return fmt::format("the method {}()", name_); }
  bool is_function() const override { return true; }

 private:
  Value self_;
  std::string_view name_;
  Interpreter::MethodBody body_;
};

/// Calls a string method through its class, as in `map(str.strip, lines)`.
Value call_unbound_string_method(Interpreter& in, const Value& /*type*/, std::string_view name,
                                 const Call& call) {
  if (call.arguments.size() != 1 || call.get(0).text() == nullptr) return {};
  return call_string_method(in, call.get(0), name, {call.place});
}

}  // namespace

Interpreter::Nesting::Nesting(Interpreter& interpreter) : interpreter_(interpreter) {
  // The factor leaves room for the deepest syntax tree that the parser accepts, and for some calls
  // on top of that.
  if (interpreter_.nesting_ == 4 * limits::kNesting) {
    throw LimitReached{fmt::format("it nests deeper than the limit of {}", limits::kNesting)};
  }
  ++interpreter_.nesting_;
}

void Interpreter::step(std::size_t count) {
  steps_ += count;
  if (steps_ > limits::kSteps) {
    throw LimitReached{fmt::format("it takes more than the limit of {} steps", limits::kSteps)};
  }
}

void Interpreter::run_module(Scope& globals) {
  Frame frame{&globals};
  const Setting<Frame*> in_module(frame_, &frame);
  execute_block(globals.tree->root());
}

Value Interpreter::evaluate_in(const Scope& scope, const Node& expression) {
  Frame frame{heap_.make<Scope>(&scope, scope.tree)};
  const Setting<Frame*> in_scope(frame_, &frame);
  return evaluate(expression);
}

Scope* Interpreter::new_scope(const Scope& outer, bool is_class) {
  return heap_.make<Scope>(&outer, outer.tree, is_class);
}

std::optional<Value> Interpreter::find_attribute(const Value& object, std::string_view name,
                                                 Place place) {
  if (const auto* type = object.as<Native>();
      type != nullptr && type->name == "str" && name.ends_with("strip"))
    return method(object, name, call_unbound_string_method);
  if (object.object() != nullptr) return object.object()->attribute(*this, name, place);
  if (type_of(object) == nullptr) return Value();
  const auto member = typed_attribute(*this, object, name);
  return member && object.outline() != nullptr ? method(object, name, call_string_method) : member;
}

std::optional<Value> Interpreter::try_attribute(const Value& object, std::string_view name,
                                                Place place) {
  const Setting catching(catching_, catching_ + (world_.explores() ? 1 : 0));
  return find_attribute(object, name, place);
}

Value Interpreter::get_attribute(const Value& object, std::string_view name, Place place) {
  const auto member = find_attribute(object, name, place);
  return member ? *member : raise_missing_member(*this, object, name, place);
}

Value Interpreter::method(const Value& self, std::string_view name, MethodBody body) {
  return heap_.make<BoundNativeMethod>(self, name, body);
}

Items Interpreter::iterate(const Value& iterable, Place place) {
  if (iterable.as<Sequence>() == nullptr) check_protocol(*this, iterable, Protocol::Iterate, place);
  return iterate(iterable);
}

Items Interpreter::iterate(const Value& iterable) {
  if (iterable.typed() != nullptr) return {.open = true, .element = iterable.typed()->element};
  if (iterable.object() != nullptr) return iterable.object()->items(*this);
  const Text* string = iterable.text();
  if (string == nullptr || !is_ascii(string->value)) return {{}, true};
  Items characters;
  for (const char& c : string->value) characters.values.emplace_back(heap_.slice(*string, {&c, 1}));
  return characters;
}

Value Interpreter::truth(const Value& value, Place place) {
  if (value.is_none()) return Value::boolean(false);
  if (value.text() != nullptr) return Value::boolean(!value.text()->value.empty());
  if (const auto number = value.as_number()) return Value::boolean(*number != 0);
  const Value answer = value.object() != nullptr ? value.object()->truth(*this, place) : Value();
  if (!answer.is_unknown()) return answer;
  if (const auto side = place ? world_.decide(*this) : std::nullopt) return Value::boolean(*side);
  if (value.formula() != nullptr) return value;
  return answer.formula() == nullptr ? heap_.make<Guard>() : answer;
}

Value Interpreter::to_str(const Value& value, Place place) {
  switch (value.type()) {
    case Value::Type::Str:
    case Value::Type::Partial:
      return value;
    case Value::Type::Object: {
      const Value string = value.object()->str(*this);
      return string.type() == Value::Type::Unknown ? some_string() : string;
    }
    case Value::Type::None:
      return heap_.text("None", place);
    case Value::Type::Bool:
      return heap_.text(*value.as_bool() ? "True" : "False", place);
    case Value::Type::Int:
      return heap_.text(std::to_string(*value.as_int()), place);
    case Value::Type::Float: {
      const std::string digits = fmt::format("{}", *value.as_number());
      return heap_.text(digits.find_first_of(".en") == std::string::npos ? digits + ".0" : digits,
                        place);
    }
    default:
      return family_of(value) == ApiType::Family::Version ? value_of_type("str[StandardVersion]")
                                                          : some_string();
  }
}

Value Interpreter::negate(const Value& a) {
  if (const auto known = a.as_bool()) return Value::boolean(!*known);
  return heap_.make<Guard>(Guard::Kind::Not, 0U, truth(a, {}).formula());
}

Value Interpreter::both(const Value& a, const Value& b) {
  if (const auto known = a.as_bool()) return *known ? b : a;
  if (const auto known = b.as_bool()) return *known ? a : b;
  return heap_.make<Guard>(Guard::Kind::And, 0U, truth(a, {}).formula(), truth(b, {}).formula());
}

Value Interpreter::either(const Value& a, const Value& b) {
  if (const auto known = a.as_bool()) return *known ? a : b;
  if (const auto known = b.as_bool()) return *known ? b : a;
  return heap_.make<Guard>(Guard::Kind::Or, 0U, truth(a, {}).formula(), truth(b, {}).formula());
}

const Guard* Interpreter::guard_with(const Value& condition) {
  if (condition.as_bool()) return guard_;
  return (guard_ == nullptr ? truth(condition, {}) : both(guard_, condition)).formula();
}

void Interpreter::under(const Value& condition, const std::function<void()>& action) {
  const Setting guarded(guard_, guard_with(condition));
  action();
}

Value Interpreter::raise(Raise fault) {
  if (!world_.explores()) {
    if (guard_ != nullptr) return {};
    if (catching_ > 0) throw std::move(fault);
    failed_ = true;
  }
  world_.raised(*this, fault);
  return {};
}

void Interpreter::open_arguments(const Call& call) {
  for (const CallArgument& argument : call.arguments) {
    auto* container = dynamic_cast<Container*>(argument.value.object());
    if (container != nullptr && container->type_name() != "tuple" &&
        container->begin_change(*this)) {
      container->open = true;
    }
  }
}

void Interpreter::lose_track(const Call& call) {
  open_arguments(call);
  world_.lost_track(call.place);
}

Value Interpreter::ask_host(std::string_view name, Place place) {
  HostQuestion question{name};
  if (place && place == string_test_.operand) question.compared_with = string_test_.string;
  const auto fact = world_.host_fact(question);
  if (!fact) return {};
  depend_on_host();
  return heap_.text(*fact, place);
}

const Text* Interpreter::keyword_text(const CallArgument& argument) {
  if (argument.keyword && argument.keyword.text() == argument.name) {
    return heap_.literal(argument.keyword, argument.keyword);
  }
  return heap_.text(argument.name, argument.place);
}

}  // namespace spacklint::python
