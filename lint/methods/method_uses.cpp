#include "lint/methods/method_uses.h"

#include "lint/base/strings.h"
#include "lint/methods/own_classes.h"
#include "lint/methods/symbolic_spec.h"
#include "lint/python/symbols.h"

namespace spacklint {
namespace {

using python::Call;
using python::Interpreter;
using python::Kind;
using python::Node;
using python::Value;

/// Spack's helpers that take the name of a variant.
Value call_variant_helper(Interpreter& in, const Value&, std::string_view helper,
                          const Call& call) {
  const bool is_cmake = contains(helper, "from_variant");
  const Value named = call.get(is_cmake ? 1 : 2, "variant", Value::none());
  const Text* variant =
      named.is_none() ? call.get(0, is_cmake ? "cmake_var" : "name").text() : named.text();
  if (variant == nullptr) return {};
  if (const std::string lower = to_lower(variant->value);
      is_cmake && named.is_none() && lower != variant->value) {
    variant = in.heap().text(lower, variant->locate());
  }
  const auto kind = helper == "has_variant" ? SpecUse::Kind::HasVariant : SpecUse::Kind::Variant;
  const Value outcome = MethodWorld::of(in).record(in, {.kind = kind,
                                                        .receiver = {Receiver::Kind::Own},
                                                        .variant = variant,
                                                        .site = call.place,
                                                        .names_an_option = named.is_none()});
  return kind == SpecUse::Kind::HasVariant ? outcome : Value();
}

/// The `self` of a package's or a builder's method.
class SymbolicSelf final : public python::Instance {
 public:
  SymbolicSelf(python::Class& cls, SymbolicSpec& spec, SymbolicSelf* package,
               const python::Symbols& symbols)
      : Instance(cls), spec_(spec), package_(package), symbols_(symbols) {}

  std::optional<Value> attribute(Interpreter& in, std::string_view name, Place place) override {
    if (name == "spec") return &spec_;
    if (name == "pkg" && package_ != nullptr) return package_;
    if (name == "name") return spec_.attribute(in, name, place);
    // The class's value may no longer hold.
    if (symbols_.assigns_attribute(name)) return Value();
    if (is_one_of(name, {"define_from_variant", "define_cmake_cache_from_variant",
                         "enable_or_disable", "with_or_without", "has_variant"}) &&
        !is_redefined(name)) {
      return in.method(this, name, call_variant_helper);
    }
    const Value member = Instance::attribute(in, name, place).value_or(Value());
    // A subclass may set a flag or a name otherwise; only a table is worth following.
    return member.object() != nullptr || member.text() != nullptr ? member : Value();
  }

  Value item(Interpreter& in, const Value& key, Place place) override {
    spec_.item(in, key, place);
    return {};
  }

 private:
  bool is_redefined(std::string_view name) const {
    const python::Class* definer = of.find(name).definer;
    return definer != nullptr ? !is_standard_file(definer->scope.tree->file())
                              : of.has_unknown_base;
  }

  SymbolicSpec& spec_;
  SymbolicSelf* package_;
  const python::Symbols& symbols_;
};

/// Evaluates every function of a recipe's file, from a start that assumes as little as possible.
class MethodExplorer {
 public:
  MethodExplorer(const Recipe& recipe, MethodUses& result)
      : tree_(*recipe.syntax),
        globals_(*recipe.module->globals()),
        classes_(classes_defined_in(recipe)),
        world_(recipe, result),
        interpreter_(*result.heap, world_),
        package_(recipe.evaluated->any(), own_spec_, nullptr, symbols_) {}

  Place current_place() const { return interpreter_.current_place(); }

  void explore() {
    for (python::Class* cls : classes_) explore_class(*cls);
  }

 private:
  /// Null for a class that works on something other than this package.
  SymbolicSelf* self_for(python::Class& cls) {
    if (contains(package_.of.order, &cls)) return &package_;
    if (EvaluatedClass::of(cls) != nullptr) return nullptr;
    for (const python::Binding& binding : globals_.bindings) {
      auto* builder = binding.value.as<python::Class>();
      if (builder == nullptr || !is_builder(*builder) ||
          (is_builder(cls) ? builder != &cls : !contains(builder->order, &cls)))
        continue;
      return interpreter_.heap().make<SymbolicSelf>(*builder, own_spec_, &package_, symbols_);
    }
    return nullptr;
  }

  void explore_class(python::Class& cls) {
    SymbolicSelf* self = self_for(cls);
    if (self == nullptr) return;
    cls.node.back().walk([&](const Node& node) {
      if (node.kind == Kind::Function ||
          (node.kind == Kind::Decorated && node.back().kind == Kind::Function)) {
        explore_method(cls, *self, node);
        return false;
      }
      return node.kind != Kind::Class && node.kind != Kind::Expression && node.kind != Kind::Assign;
    });
  }

  /// What a decorator asks of the spec before the method runs.
  Value condition_of(const python::Class& cls, const Node& decorator) {
    if (decorator.kind != Kind::Call) return Value::boolean(true);
    const std::string_view name = tree_.text(decorator[0]);
    for (const Node& argument : decorator.children().subspan(1)) {
      const bool is_keyword = argument.kind == Kind::Keyword;
      if (is_keyword ? tree_.text(argument[0]) != "when" : name != "when") continue;
      const Value text = interpreter_.evaluate_in(cls.scope, is_keyword ? argument[1] : argument);
      return interpreter_.truth(world_.test_spec(interpreter_, SpecUse::Kind::Decorator,
                                                 own_spec_.receiver, text, tree_.place(decorator)),
                                {});
    }
    return Value::boolean(true);
  }

  /// Whether nothing in the file calls this method. If so, its `spec` is taken to be the package's
  /// own.
  bool is_never_called(const Node& function) const {
    const std::string_view name = tree_.text(function[0]);
    return !contains(name, "dependent") && symbols_.occurrences(name) == 1;
  }

  void explore_method(python::Class& cls, SymbolicSelf& self, const Node& definition) {
    const bool decorated = definition.kind == Kind::Decorated;
    python::Function function(decorated ? definition.back() : definition, globals_);
    function.owner = &cls;
    bool has_self = true;
    Value condition = Value::boolean(true);
    for (std::size_t i = 0; decorated && i + 1 < definition.size(); ++i) {
      const Node& decorator = definition[i][0];
      has_self = has_self && !is_one_of(tree_.text(decorator),
                                        {"staticmethod", "classmethod", "classproperty"});
      condition = interpreter_.both(condition, condition_of(cls, decorator));
    }
    Call call{.place = tree_.place(function.node[0]), .incomplete = true};
    const auto parameters = function.parameters();
    const auto name_at = [&](std::size_t i) {
      return i < parameters.size() ? tree_.text(parameters[i]) : "";
    };
    for (std::size_t i = 0; i < parameters.size() && parameters[i].kind == Kind::Name; ++i) {
      // Helpers get their spec from the calls that are followed into them.
      Value value;
      if (i == 0 && has_self) value = &self;
      if (has_self && name_at(i) == "pkg" && name_at(i + 2) == "prefix") value = &package_;
      if (has_self && name_at(i) == "spec" &&
          (name_at(i + 1) == "prefix" || is_never_called(function.node)))
        value = &own_spec_;
      if (name_at(i) == "dependent_spec") value = &other_spec_;
      call.arguments.push_back({value});
    }
    interpreter_.under(condition, [&] { interpreter_.run_function(function, call); });
  }

  const python::SyntaxTree& tree_;
  const python::Scope& globals_;
  std::vector<python::Class*> classes_;
  MethodWorld world_;
  Interpreter interpreter_;
  python::Symbols symbols_{tree_};
  SymbolicSpec own_spec_{{Receiver::Kind::Own}};
  SymbolicSpec other_spec_{{}};
  SymbolicSelf package_;
};

}  // namespace

MethodUses find_method_uses(const Recipe& recipe) {
  MethodUses result{.heap = std::make_unique<python::Heap>()};
  if (recipe.evaluated == nullptr) return result;
  MethodExplorer explorer(recipe, result);
  try {
    explorer.explore();
  } catch (const python::LimitReached& limit) {
    result.problem = limit_problem(*recipe.file, explorer.current_place(), limit);
  }
  return result;
}

}  // namespace spacklint
