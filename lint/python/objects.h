#pragma once

#include <string_view>
#include <vector>

#include "lint/python/heap.h"
#include "lint/python/syntax.h"

/// Scopes, functions, classes and modules.
namespace spacklint::python {

struct Binding {
  std::string_view name;
  Value value;
  /// Whether the name was bound after its module had asked about the host machine, so that its
  /// value may differ between hosts.
  bool host_dependent = false;
  /// The condition under which the name is unset, if only some branches set it. Null if it is
  /// always set.
  const Guard* unset = nullptr;
};

/// The names of a module, a class body or a call.
struct Scope {
  /// Where names that are not here are looked up; null for a module.
  const Scope* outer = nullptr;
  const SyntaxTree* tree = nullptr;
  bool is_class = false;
  std::vector<Binding> bindings;
  /// The modules of `from ... import *`.
  std::vector<Object*> star_imports;

  const Binding* find(std::string_view name) const;
};

class Class;

/// A `def` or a `lambda`.
class Function final : public Object {
 public:
  Function(const Node& definition, const Scope& scope) : node(definition), closure(scope) {}

  const Node& node;
  const Scope& closure;
  /// The default values of the parameters that have one, in order.
  std::vector<Value> defaults;
  /// The class in whose body the function is defined. It is null until that body has been
  /// evaluated.
  Class* owner = nullptr;

  std::span<const Node> parameters() const;
  /// The function's name, or "<lambda>" for a lambda.
  std::string_view name() const;
  std::string noun() const override;
  bool is_function() const override { return true; }
  bool binds() const override { return true; }
  Value call(Interpreter& interpreter, const Call& call) override;
  Value truth(Interpreter&, Place) override { return Value::boolean(true); }
};

/// A Python function that is implemented in C++.
class Native final : public Object {
 public:
  using Body = Value (*)(Interpreter&, const Call&);
  Native(std::string_view function_name, Body body) : name(function_name), body_(body) {}

  std::string_view name;

  Value call(Interpreter& interpreter, const Call& call) override {
    return body_(interpreter, call);
  }
  Value truth(Interpreter&, Place) override { return Value::boolean(true); }
  Value compare(Interpreter&, Comparison comparison, const Value& other, Place) override;

 private:
  Body body_;
};

/// What `property`, `classproperty`, `staticmethod` and `classmethod` make of a function.
class Descriptor final : public Object {
 public:
  enum class Flavour : std::uint8_t { Property, ClassProperty, Static, ClassMethod };
  Descriptor(Flavour kind, Value wrapped) : flavour(kind), function(wrapped) {}

  Flavour flavour;
  Value function;

  std::string noun() const override;
  std::optional<Value> attribute(Interpreter&, std::string_view name, Place) override;
  Value call(Interpreter& interpreter, const Call& call) override;
};

class Class final : public Object {
 public:
  Class(const Node& definition, Scope& body) : node(definition), scope(body) {}

  const Node& node;
  Scope& scope;
  std::vector<Class*> bases;
  /// Python's method resolution order, with this class first.
  std::vector<Class*> order;
  /// Whether some direct or indirect base class is not known, and so may define any member.
  bool has_unknown_base = false;
  /// A slot in which the World may attach its own data about the class.
  const void* facts = nullptr;

  std::string_view name() const { return scope.tree->text(node[0]); }
  std::string noun() const override { return "the class " + std::string(name()); }
  /// Computes the method resolution order `order` from `bases`. Returns false if Python would find
  /// no consistent order.
  bool linearise();

  struct Member {
    const Binding* binding = nullptr;
    const Class* definer = nullptr;
  };
  /// The first definition of `member` in the resolution order, past `after` if that is given.
  Member find(std::string_view member, const Class* after = nullptr) const;
  /// The member as `instance.member` gives it, or with no instance as `Class.member` does.
  std::optional<Value> get(Interpreter& interpreter, std::string_view member, Object* instance,
                           Place place, const Class* after = nullptr);

  std::optional<Value> attribute(Interpreter& interpreter, std::string_view member,
                                 Place place) override {
    return get(interpreter, member, nullptr, place);
  }
  Value truth(Interpreter&, Place) override { return Value::boolean(true); }
};

/// An instance of a Python class. A subclass of this may add attributes beyond the class's members.
class Instance : public Object {
 public:
  explicit Instance(Class& its_class) : of(its_class) {}

  Class& of;

  std::optional<Value> attribute(Interpreter& interpreter, std::string_view name,
                                 Place place) override {
    return of.get(interpreter, name, this, place);
  }
  std::string noun() const override { return "an object of " + std::string(of.name()); }
  Value truth(Interpreter&, Place) override { return Value::boolean(true); }
};

/// A Python module that has been evaluated.
class ModuleObject final : public Object {
 public:
  explicit ModuleObject(const Scope& globals) : scope(globals) {}

  const Scope& scope;

  std::string noun() const override { return "a module"; }
  std::optional<Value> attribute(Interpreter& interpreter, std::string_view name, Place) override;
};

/// The placeholder for anything from a module that should have been evaluated but could not be. A
/// call of it may declare anything.
Object* missing_object();
/// The placeholder for anything from a library that is not modelled. A call of it declares nothing.
Object* external_object();

/// `function` with `first` put before the arguments of each call.
Value bind_first_argument(Interpreter& interpreter, const Value& function, const Value& first);

}  // namespace spacklint::python
