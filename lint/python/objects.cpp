#include "lint/python/objects.h"

#include <fmt/format.h>
#include <algorithm>

#include "lint/base/strings.h"
#include "lint/python/api_types.h"
#include "lint/python/attribute_writes.h"
#include "lint/python/call_check.h"
#include "lint/python/interpreter.h"

namespace spacklint::python {
namespace {

class BoundFunction final : public Object {
 public:
  BoundFunction(Value function, Value first) : function_(function), first_(first) {}

  Value call(Interpreter& interpreter, const Call& call) override {
    Call with_first{call.place, {}, call.incomplete, call.bound};
    with_first.arguments.push_back({.value = first_, .place = call.place});
    with_first.arguments.append(call.arguments);
    ++with_first.bound;
    return interpreter.call(function_, with_first);
  }
  std::string noun() const override { return noun_for(function_); }
  bool is_function() const override { return function_.as<Function>() != nullptr; }

 private:
  Value function_;
  Value first_;
};

class Unmodelled final : public Object {
 public:
  explicit Unmodelled(bool may_declare) : may_declare_(may_declare) {}

  bool is_vague() const override { return true; }

  std::optional<Value> attribute(Interpreter&, std::string_view, Place) override { return this; }
  Value call(Interpreter& interpreter, const Call& call) override {
    if (may_declare_) interpreter.lose_track(call);
    return {};
  }

 private:
  bool may_declare_;
};

}  // namespace

const Binding* Scope::find(std::string_view name) const {
  for (const Binding& binding : bindings) {
    if (binding.name == name) return &binding;
  }
  return nullptr;
}

std::span<const Node> Function::parameters() const {
  const Node& list = node[node.kind == Kind::Function ? 1 : 0];
  return list.kind == Kind::Parameters ? list.children() : std::span<const Node>();
}

std::string_view Function::name() const {
  return node.kind == Kind::Function ? closure.tree->text(node[0]) : "<lambda>";
}

std::string Function::noun() const { return fmt::format("the function {}()", name()); }

Value Function::call(Interpreter& interpreter, const Call& call) {
  if (const std::string misfit = find_misfit(parameters_of(*this), call, call.bound);
      !misfit.empty()) {
    return interpreter.raise(
        {Raise::Cause::Arguments, "TypeError", call.place, fmt::format("{}() {}", name(), misfit)});
  }
  // Only methods are checked for endless recursion, since a nested function may end its recursion
  // by changing a variable that it closes over.
  if (owner != nullptr && interpreter.world().explores()) interpreter.check_recursion(*this, call);
  if (interpreter.world().follows(interpreter, *this)) return interpreter.run_function(*this, call);
  interpreter.open_arguments(call);
  return {};
}

Value Native::compare(Interpreter&, Comparison comparison, const Value& other, Place) {
  const auto* theirs = other.as<Native>();
  return theirs == nullptr ? Value()
                           : Value::boolean(order_matches(comparison, name.compare(theirs->name)));
}

std::string Descriptor::noun() const {
  return flavour == Flavour::Static        ? "a static method"
         : flavour == Flavour::ClassMethod ? "a class method"
                                           : "a property";
}

std::optional<Value> Descriptor::attribute(Interpreter&, std::string_view name, Place) {
  const bool exists = flavour != Flavour::Property || name.starts_with("__") ||
                      is_one_of(name, {"getter", "setter", "deleter", "fget", "fset", "fdel"});
  return exists ? std::optional(Value()) : std::nullopt;
}

Value Descriptor::call(Interpreter& interpreter, const Call& call) {
  if (flavour == Flavour::Static) return interpreter.call(function, call);
  return interpreter.raise(
      {Raise::Cause::Type, "TypeError", call.place, noun() + " cannot be called"});
}

bool Class::linearise() {
  if (bases.size() == 1) {
    has_unknown_base = has_unknown_base || bases[0]->has_unknown_base;
    order = bases[0]->order;
    order.insert(order.begin(), this);
    return true;
  }
  bool is_possible = true;
  std::vector<std::vector<Class*>> lists;
  for (const Class* base : bases) {
    lists.push_back(base->order);
    has_unknown_base = has_unknown_base || base->has_unknown_base;
  }
  lists.push_back(bases);
  order = {this};
  while (true) {
    std::erase_if(lists, [](const auto& list) { return list.empty(); });
    if (lists.empty()) return is_possible;
    const auto free_head = std::find_if(lists.begin(), lists.end(), [&](const auto& candidate) {
      return std::none_of(lists.begin(), lists.end(), [&](const auto& list) {
        return std::find(list.begin() + 1, list.end(), candidate.front()) != list.end();
      });
    });
    // Python's C3 linearisation fails if the head of every list is in the tail of some list. That
    // also happens where the built-in table substitutes for older base classes, so the first head
    // is taken and the merge goes on.
    is_possible = is_possible && free_head != lists.end();
    Class* next = (free_head != lists.end() ? *free_head : lists.front()).front();
    order.push_back(next);
    for (auto& list : lists) std::erase(list, next);
  }
}

Class::Member Class::find(std::string_view member, const Class* after) const {
  for (const Class* candidate : order) {
    if (after != nullptr) {
      if (&candidate->node == &after->node) after = nullptr;
    } else if (const Binding* binding = candidate->scope.find(member)) {
      return {binding, candidate};
    }
  }
  return {};
}

std::optional<Value> Class::get(Interpreter& interpreter, std::string_view member, Object* instance,
                                Place place, const Class* after) {
  const auto [binding, definer] = find(member, after);
  if (binding == nullptr) {
    if (member == "__name__") return interpreter.heap().text(name(), place);
    if (auto value = interpreter.world().class_attribute(interpreter, *this, member)) return value;
    // A method may have set the attribute on the class itself.
    if (instance == nullptr && interpreter.world().explores() &&
        scope.tree->attribute_writes().assigns(member))
      return Value();
    return has_unknown_base ? std::optional<Value>(missing_object()) : std::nullopt;
  }
  const Value value = interpreter.read(*binding);
  // A class attribute that starts as None counts as unknown in methods, since another method may
  // have set it.
  if (value.is_none() && interpreter.world().explores()) return Value();
  const auto* descriptor = value.as<Descriptor>();
  if (descriptor == nullptr) {
    const bool is_method =
        instance != nullptr && value.object() != nullptr && value.object()->binds();
    return is_method ? bind_first_argument(interpreter, value, instance) : value;
  }
  switch (descriptor->flavour) {
    case Descriptor::Flavour::Property:
      return instance != nullptr ? interpreter.call(descriptor->function, {instance}, place)
                                 : Value();
    case Descriptor::Flavour::ClassProperty:
      return interpreter.call(descriptor->function, {this}, place);
    case Descriptor::Flavour::ClassMethod:
      return bind_first_argument(interpreter, descriptor->function, this);
    default:
      return descriptor->function;
  }
}

std::optional<Value> ModuleObject::attribute(Interpreter& interpreter, std::string_view name,
                                             Place place) {
  if (const Binding* binding = scope.find(name)) return interpreter.read(*binding);
  return interpreter.find_star_import(scope, name, place);
}

Object* missing_object() {
  static Unmodelled missing(true);
  return &missing;
}

Object* external_object() {
  static Unmodelled external(false);
  return &external;
}

Value bind_first_argument(Interpreter& interpreter, const Value& function, const Value& first) {
  return interpreter.heap().make<BoundFunction>(function, first);
}

}  // namespace spacklint::python
