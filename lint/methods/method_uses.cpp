#include "lint/methods/method_uses.h"

#include <bit>
#include <map>

#include "lint/base/strings.h"
#include "lint/methods/dispatch.h"
#include "lint/methods/method_world.h"
#include "lint/methods/own_classes.h"
#include "lint/methods/symbolic_self.h"
#include "lint/methods/symbolic_strings.h"
#include "lint/python/api_types.h"
#include "lint/python/nodes.h"
#include "lint/python/symbols.h"

namespace spacklint {
namespace {

using python::Call;
using python::Interpreter;
using python::Kind;
using python::Node;
using python::Value;

using Caller = MethodEntry::Caller;

/// Who calls the method `name` of `self`, Spack or the recipe, judging by its name alone.
Caller caller_of(const SymbolicSelf& self, std::string_view name, api::Releases releases) {
  const auto is_among = [&](const std::vector<std::string_view>& owners) {
    return !name.starts_with('_') && !InheritedMembers::owner_of(owners, name, releases).empty();
  };
  if (!self.is_package())
    return is_among(self.inherited.owners()) ? Caller::Builder : Caller::Recipe;
  // A package's method with one of these names is not called by Spack, though builders have helpers
  // of the same names.
  if (is_one_of(name, {"define", "define_from_variant", "enable_or_disable", "with_or_without"}))
    return Caller::Recipe;
  // `install` is named here because until Spack 1.0 the generic builder did not define that phase,
  // and left it to the package.
  if (name == "install" || is_among(self.inherited.builders())) return Caller::Builder;
  const bool is_hook = is_one_of(
      name, {"flag_handler", "patch", "libs", "headers", "url_for_version", "setup_run_environment",
             "setup_dependent_run_environment", "setup_dependent_package"});
  return is_hook || name.starts_with("test_") ? Caller::Package : Caller::Recipe;
}

/// The value of `build_system` under which Spack calls the builder's method `name`, for a package
/// that has several build systems. It is "" if that is not known.
std::string_view build_system_for(const SymbolicSelf& self, std::string_view name,
                                  api::Releases releases) {
  const auto& builders = self.is_package() ? self.inherited.builders() : self.inherited.owners();
  const auto form = api::find_member(
      InheritedMembers::owner_of(builders, self.is_package() ? name : "build_system", releases),
      "build_system", releases);
  return form ? form->value : "";
}

/// The type that Spack gives the parameter at `index` of a hook, counting from after `self`.
std::string_view type_of_parameter(std::string_view hook, std::size_t index) {
  if (hook.starts_with("setup_") && hook.ends_with("_environment") && index == 0)
    return "EnvironmentModifications";
  if (hook == "url_for_version" && index == 0) return "StandardVersion";
  return hook == "flag_handler" && index == 1 ? "list[str]" : "";
}

/// Evaluates every method in a recipe's file, and assumes as little as possible about its
/// arguments.
class MethodExplorer {
 public:
  MethodExplorer(const Recipe& recipe, MethodUses& result)
      : recipe_(recipe),
        tree_(*recipe.syntax),
        globals_(*recipe.module->globals()),
        classes_(classes_defined_in(recipe)),
        result_(result),
        world_(recipe, result),
        interpreter_(*result.heap, world_),
        package_(recipe.evaluated->any(), own_spec_, nullptr, tree_.attribute_writes()) {}

  Place current_place() const { return interpreter_.current_place(); }

  void explore() {
    for (python::Class* cls : classes_) explore_class(*cls);
  }

 private:
  /// The definitions of one name in a class. Spack takes the first whose `@when` holds, and the one
  /// with no `@when` if none does.
  struct Rivals {
    MethodEntry* plain = nullptr;
    Value any_holds = Value::boolean(false);
  };

  /// The `self` with which to evaluate the methods of `cls`. It is null if `cls` is part of neither
  /// this package nor a builder in its module.
  SymbolicSelf* self_for(python::Class& cls) {
    if (contains(package_.of.order, &cls)) return &package_;
    if (EvaluatedClass::of(cls) != nullptr) return nullptr;
    for (const python::Binding& binding : globals_.bindings) {
      auto* builder = binding.value.as<python::Class>();
      if (builder == nullptr || !is_builder(*builder) ||
          (is_builder(cls) ? builder != &cls : !contains(builder->order, &cls)))
        continue;
      return interpreter_.heap().make<SymbolicSelf>(*builder, own_spec_, &package_,
                                                    tree_.attribute_writes());
    }
    return nullptr;
  }

  void explore_class(python::Class& cls) {
    SymbolicSelf* self = self_for(cls);
    if (self == nullptr) return;
    rivals_.clear();
    cls.node.back().walk([&](const Node& node) {
      if (node.kind == Kind::Function ||
          (node.kind == Kind::Decorated && node.back().kind == Kind::Function)) {
        explore_method(cls, *self, node);
        return false;
      }
      return node.kind != Kind::Class && node.kind != Kind::Expression && node.kind != Kind::Assign;
    });
    for (const auto& [name, rivals] : rivals_) {
      if (rivals.plain != nullptr)
        rivals.plain->chosen = interpreter_.negate(rivals.any_holds).formula();
    }
  }

  /// The condition that a decorator such as `@when` puts on the spec for the method to run. It is
  /// true for a decorator with no condition.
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

  /// Whether nothing in the file calls this method. If so, its parameter `spec` is taken to be the
  /// package's own spec.
  bool is_never_called(const Node& function) const {
    const std::string_view name = tree_.text(function[0]);
    return !contains(name, "dependent") && python::Symbols(tree_).occurrences(name) == 1;
  }

  bool is_unused_builder(const python::Class& cls, api::Releases releases) const {
    const Dispatch dispatch(recipe_, std::bit_floor(releases));
    return dispatch.is_complete() && dispatch.routes_through(cls).empty();
  }

  MethodEntry& add_entry(const python::Class& cls, const SymbolicSelf& self, const Node& definition,
                         const python::Function& function) {
    MethodEntry& entry =
        result_.entries.emplace_back(MethodEntry{.name = function.name(),
                                                 .place = tree_.place(function.node[0]),
                                                 .is_of_builder_class = !self.is_package()});
    // Spack may never call a definition under an `if`, or one that a subclass overrides, so its
    // caller stays `Caller::Recipe`.
    const bool is_direct = std::ranges::any_of(
        cls.node.back().children(), [&](const Node& node) { return &node == &definition; });
    if (!is_direct || self.of.find(entry.name).definer != &cls) return entry;
    const api::Releases releases = world_.target().releases;
    if (!self.is_package() && is_unused_builder(cls, releases)) return entry;
    entry.caller = caller_of(self, entry.name, releases);
    for (const Node& part : definition.children()) {
      if (part.kind == Kind::Decorator &&
          is_one_of(python::callee_name(tree_, part[0]), {"run_before", "run_after"}))
        entry.caller = Caller::Builder;
    }
    if (entry.caller == Caller::Builder && package_.inherited.builders().size() > 1)
      entry.build_system = build_system_for(self, entry.name, releases);
    return entry;
  }

  /// The arguments with which to evaluate a method, as far as the names of its parameters tell. A
  /// helper's other arguments become known only when a call of it is followed.
  Call arguments_for(const python::Function& function, SymbolicSelf* self) {
    Call call{.place = tree_.place(function.node[0]), .incomplete = true};
    const auto parameters = function.parameters();
    const auto name_at = [&](std::size_t i) {
      return i < parameters.size() ? tree_.text(parameters[i]) : "";
    };
    for (std::size_t i = 0; i < parameters.size() && parameters[i].kind == Kind::Name; ++i) {
      Value& value = call.arguments.push_back({}).value;
      if (name_at(i) == "dependent_spec") value = &other_spec_;
      if (self == nullptr) continue;
      if (i == 0) {
        value = self;
      } else if (name_at(i) == "pkg" && name_at(i + 2) == "prefix") {
        value = &package_;
      } else if (name_at(i) == "spec" &&
                 (name_at(i + 1) == "prefix" || is_never_called(function.node))) {
        value = &own_spec_;
      } else if (name_at(i) == "prefix" && name_at(i - 1) == "spec" &&
                 world_.entry().caller == Caller::Builder) {
        value = python::value_of_type("Prefix");
      } else if (function.name() == "flag_handler" && i == 1) {
        value = make_flag_name(interpreter_);
      } else if (const std::string_view type = type_of_parameter(function.name(), i - 1);
                 !type.empty()) {
        value = python::value_of_type(type);
      }
    }
    return call;
  }

  void explore_method(python::Class& cls, SymbolicSelf& self, const Node& definition) {
    const bool decorated = definition.kind == Kind::Decorated;
    python::Function function(decorated ? definition.back() : definition, globals_);
    function.owner = &cls;
    MethodEntry& entry = add_entry(cls, self, definition, function);
    world_.begin(entry);
    bool has_self = true;
    bool is_multimethod = false;
    Value condition = Value::boolean(true);
    for (std::size_t i = 0; decorated && i + 1 < definition.size(); ++i) {
      const Node& decorator = definition[i][0];
      has_self = has_self && !is_one_of(tree_.text(decorator),
                                        {"staticmethod", "classmethod", "classproperty"});
      is_multimethod = is_multimethod || python::callee_name(tree_, decorator) == "when";
      condition = interpreter_.both(condition, condition_of(cls, decorator));
    }
    Rivals& rivals = rivals_[entry.name];
    if (is_multimethod) {
      entry.chosen = interpreter_.negate(rivals.any_holds).formula();
      rivals.any_holds = interpreter_.either(rivals.any_holds, condition);
    } else {
      rivals = {&entry};
    }
    const Call call = arguments_for(function, has_self ? &self : nullptr);
    interpreter_.under(condition, [&] { interpreter_.run_function(function, call); });
  }

  const Recipe& recipe_;
  const python::SyntaxTree& tree_;
  const python::Scope& globals_;
  std::vector<python::Class*> classes_;
  MethodUses& result_;
  MethodWorld world_;
  Interpreter interpreter_;
  SymbolicSpec own_spec_{{Receiver::Kind::Own}};
  SymbolicSpec other_spec_{{}};
  SymbolicSelf package_;
  std::map<std::string_view, Rivals> rivals_;
};

}  // namespace

MethodUses find_method_uses(const Recipe& recipe) {
  MethodUses result{.heap = std::make_unique<python::Heap>()};
  if (recipe.evaluated == nullptr || recipe.syntax->nodes_of(Kind::Function).empty()) return result;
  MethodExplorer explorer(recipe, result);
  try {
    explorer.explore();
  } catch (const python::LimitReached& limit) {
    result.problem = limit_problem(*recipe.file, explorer.current_place(), limit);
  }
  return result;
}

}  // namespace spacklint
