#include <fmt/format.h>

#include <algorithm>

#include "lint/base/limits.h"
#include "lint/base/strings.h"
#include "lint/python/api_types.h"
#include "lint/python/builtins.h"
#include "lint/python/containers.h"
#include "lint/python/interpreter.h"
#include "lint/python/nodes.h"
#include "lint/python/operand_checks.h"
#include "lint/python/string_methods.h"
#include "lint/python/typed_members.h"

namespace spacklint::python {
namespace {

class Super final : public Object {
 public:
  Super(Class& of, Object* instance, const Class& after)
      : of_(of), instance_(instance), after_(after) {}
  std::optional<Value> attribute(Interpreter& interpreter, std::string_view name,
                                 Place place) override {
    return of_.get(interpreter, name, instance_, place, &after_).value_or(Value());
  }

 private:
  Class& of_;
  Object* instance_;
  const Class& after_;
};

}  // namespace

Value Interpreter::make_super() {
  const Class* owner = frame_->function != nullptr ? frame_->function->owner : nullptr;
  if (owner == nullptr) return {};
  if (auto* cls = frame_->first_argument.as<Class>())
    return heap_.make<Super>(*cls, nullptr, *owner);
  auto* instance = dynamic_cast<Instance*>(frame_->first_argument.object());
  return instance != nullptr ? Value(heap_.make<Super>(instance->of, instance, *owner)) : Value();
}

Value Interpreter::define(const Node& definition) {
  if (definition.kind == Kind::Class) return define_class(definition);
  if (definition.kind != Kind::Decorated) return define_function(definition);
  Value value = define(definition.back());
  for (std::size_t i = definition.size() - 1; i-- > 0;) {
    const Value decorator = evaluate(definition[i][0]);
    // A decorator that is not modelled is skipped, since such decorators nearly always leave a
    // function's result unchanged.
    if (decorator.object() == nullptr || decorator.object() == missing_object()) continue;
    const Value decorated = call(decorator, {value}, place(definition[i]));
    if (!decorated.is_unknown()) value = decorated;
  }
  return value;
}

Function* Interpreter::define_function(const Node& definition) {
  const Scope* closure = frame_->scope;
  while (closure->is_class) closure = closure->outer;
  auto* function = heap_.make<Function>(definition, *closure);
  for (const Node& parameter : function->parameters()) {
    if (parameter.kind == Kind::Keyword) function->defaults.push_back(evaluate(parameter.back()));
  }
  if (frame_->scope->is_class) frame_->methods.push_back(function);
  return function;
}

Class* Interpreter::define_class(const Node& definition) {
  Frame frame{new_scope(*frame_->scope, true)};
  auto* cls = heap_.make<Class>(definition, *frame.scope);
  // A fault in the bases is passed to the World, and is not raised. Only the World can tell real
  // base classes from the built-in substitutes for Spack's.
  const auto refuse_bases = [&](Place where, std::string message) {
    if (guard_ != nullptr || is_catching()) return;
    world_.raised(*this, {.cause = Raise::Cause::Bases,
                          .type = "TypeError",
                          .place = where,
                          .message = std::move(message),
                          .subject = cls});
  };
  Place object_base;
  for (const Node& argument : definition.children().subspan(1, definition.size() - 2)) {
    if (argument.kind == Kind::Keyword) continue;
    const Value base = evaluate(argument);
    if (auto* known = base.as<Class>()) {
      cls->bases.push_back(known);
      step(known->order.size() * known->order.size() / 8);
      if (object_base) refuse_bases(object_base, "object can only be the last base");
    } else if (text(argument) == "object") {
      object_base = place(argument);
    } else {
      cls->has_unknown_base = true;
      if (type_of(base) != nullptr || base.as<ModuleObject>() != nullptr ||
          (base.object() != nullptr && base.object()->is_function()))
        refuse_bases(place(argument), fmt::format("{} cannot be a base class", noun_for(base)));
    }
  }
  if (!cls->linearise())
    refuse_bases(place(definition[0]),
                 fmt::format("the bases of {} have no consistent order", cls->name()));
  {
    const Setting<Frame*> in_class(frame_, &frame);
    const Setting guarded(guard_, guard_);
    const Setting no_site(site_, Place());
    assign("__qualname__", heap_.literal(place(definition[0]), place(definition[0])));
    if (execute_block(definition.back()) != Flow::Normal) world_.lost_track(statement_);
  }
  for (Function* method : frame.methods) method->owner = cls;
  world_.class_defined(*this, *cls);
  return cls;
}

Call Interpreter::evaluate_arguments(const Node& node) {
  Call result;
  result.place = place(node);
  for (const Node& argument : node.children().subspan(1)) {
    if (argument.kind == Kind::Keyword) {
      result.arguments.emplace_back(evaluate(argument[1]), text(argument[0]), place(argument[0]),
                                    place(argument[1]));
    } else if (argument.kind == Kind::DoubleStar) {
      const auto* table = evaluate(argument[0]).as<Dict>();
      result.incomplete = result.incomplete || table == nullptr || table->open;
      if (table == nullptr) continue;
      step(table->entries.size());
      for (const auto& [key, value] : table->entries) {
        if (key.text() == nullptr || key.text()->value.empty()) continue;
        result.arguments.push_back({table->open ? Value() : value, key.text()->value,
                                    key.text()->locate(), place(argument)});
      }
    } else if (text(argument).starts_with('*')) {
      const Items items = iterate(evaluate(argument), place(argument));
      result.incomplete = result.incomplete || items.open;
      for (const Value& value : items.values) {
        result.arguments.push_back(
            {.value = items.open ? Value() : value, .place = place(argument)});
      }
    } else {
      result.arguments.emplace_back(evaluate(argument), std::string_view(), Place(),
                                    place(argument));
    }
  }
  const auto is_positional = [](const CallArgument& argument) { return argument.name.empty(); };
  if (!std::ranges::is_partitioned(result.arguments, is_positional))
    std::stable_partition(result.arguments.begin(), result.arguments.end(), is_positional);
  return result;
}

Value Interpreter::evaluate_call(const Node& node) {
  const Node& target = node[0];
  Value callee;
  if (target.kind == Kind::Attribute) {
    const Value receiver = evaluate(target[0]);
    if (receiver.outline() != nullptr) {
      return call_string_method(*this, receiver, text(target[1]), evaluate_arguments(node));
    }
    callee = get_attribute(receiver, text(target[1]), place(target));
  } else {
    callee = evaluate(target);
    // An unknown callee that is not a method becomes `missing_object()`, since its call may declare
    // anything. A method of unknown data is taken to be harmless.
    if (callee.is_unknown() && type_of(callee) == nullptr &&
        (callee.alternatives().empty() ||
         check_protocol(*this, callee, Protocol::Call, place(node))))
      callee = missing_object();
  }
  const Call arguments = evaluate_arguments(node);
  // Code that tests a local's type expects other types than the one that the evaluator inferred, so
  // that type is forgotten.
  if (node.size() > 1 && node[1].kind == Kind::Name && arguments.get(0).is_unknown() &&
      is_one_of(text(target), {"isinstance", "hasattr", "type", "callable"}) &&
      scope().find(text(node[1])) != nullptr) {
    assign(text(node[1]), {});
  }
  const Setting outermost(site_, site_ ? site_ : arguments.place);
  return call(callee, arguments);
}

Value Interpreter::call(const Value& callee, const Call& call) {
  const Nesting nesting(*this);
  step();
  const ApiType* type = type_of(callee);
  if ((type != nullptr || !callee.alternatives().empty()) &&
      !check_protocol(*this, callee, Protocol::Call, call.place))
    return {};
  if (auto* cls = callee.as<Class>()) return world_.construct(*this, *cls, call);
  if (callee.object() != nullptr) return callee.object()->call(*this, call);
  if (type == nullptr) return {};
  return call_table_member(*this, type->name, "__call__", call, callee).value_or(Value());
}

Value Interpreter::call(const Value& callee, std::initializer_list<Value> arguments, Place place) {
  Call positional{place};
  for (const Value& value : arguments)
    positional.arguments.push_back({.value = value, .place = place});
  return call(callee, positional);
}

void Interpreter::bind_parameters(const Function& function, const Call& call) {
  const std::size_t positional = call.positional_count();
  std::size_t next = 0;
  std::size_t next_default = 0;
  for (const Node& parameter : function.parameters()) {
    if (parameter.kind == Kind::Star) {
      Items rest{{}, call.incomplete};
      for (; next < positional; ++next) rest.values.push_back(call.arguments[next].value);
      if (parameter.size() > 0)
        assign(parameter[0], Sequence::make(*this, Sequence::Flavour::Tuple, rest));
    } else if (parameter.kind == Kind::DoubleStar) {
      Call rest = call;
      rest.arguments.erase_if(
          [&](const CallArgument& a) { return scope().find(a.name) != nullptr; });
      auto* keywords = heap_.make<Dict>(*this);
      keywords->update(*this, Value::none(), &rest);
      assign(parameter[0], keywords);
    } else {
      const bool has_default = parameter.kind == Kind::Keyword;
      const Node& name = has_default ? parameter[0] : parameter;
      Value fallback;
      if (has_default && next_default < function.defaults.size())
        fallback = function.defaults[next_default++];
      assign(name,
             call.get(next < positional ? next++ : call.arguments.size(), text(name), fallback));
    }
  }
}

bool Interpreter::is_running(const Function& function) const {
  return std::ranges::find(running_, &function.node, &Running::definition) != running_.end();
}

void Interpreter::check_recursion(const Function& function, const Call& call) {
  const auto is_unchanged = [](const CallArgument& before, const CallArgument& now) {
    return (before.value.same(now.value) || before.value.is_copy_of(now.value)) &&
           now.value.type() != Value::Type::Unknown && now.value.typed() == nullptr &&
           dynamic_cast<Container*>(now.value.object()) == nullptr;
  };
  if (std::ranges::any_of(running_, [&](const Running& earlier) {
        return earlier.definition == &function.node && earlier.guard == guard_ &&
               std::ranges::equal(earlier.call->arguments, call.arguments, is_unchanged);
      })) {
    raise({Raise::Cause::Recursion, "RecursionError", call.place,
           fmt::format("{} calls itself without end", function.name())});
  }
}

Value Interpreter::run_function(const Function& function, const Call& call) {
  if (call_depth() == limits::kCallDepth) {
    check_recursion(function, call);
    if (failed_) return {};
    throw LimitReached{fmt::format("calls nest deeper than the limit of {}", limits::kCallDepth)};
  }
  Frame frame{new_scope(function.closure), &function, call.get(0)};
  const Setting<Frame*> in_function(frame_, &frame);
  running_.push_back({&function.node, &call, guard_});
  const struct Leaving {
    std::vector<Running>& running;
    ~Leaving() { running.pop_back(); }
  } leaving{running_};
  frame.tracks_locals = world_.explores();
  const Setting guarded(guard_, guard_);
  const Setting caller_statement(statement_, statement_);
  bind_parameters(function, call);
  if (function.node.kind == Kind::Lambda) return evaluate(function.node.back());
  if (execute_block(function.node.back()) == Flow::Normal)
    finish_function(Value::none(), place(function.node[0]));
  report_misses();
  // A function with a `yield` is a generator, even if this call has reached none.
  if (!frame.yielded && is_generator(*function.closure.tree, function.node))
    frame.yielded.emplace();
  if (frame.yielded)
    return Sequence::make(*this, Sequence::Flavour::List, std::move(*frame.yielded));
  return frame.result.value_or(Value());
}

}  // namespace spacklint::python
