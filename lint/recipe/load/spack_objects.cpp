#include "lint/recipe/load/spack_objects.h"

#include <fmt/format.h>

#include "lint/base/strings.h"
#include "lint/python/call_check.h"
#include "lint/recipe/load/spack_world.h"

namespace spacklint {
namespace {

using python::Call;
using python::Interpreter;
using python::Items;
using python::Value;

Items positional_values(const Call& call) {
  Items items{{}, call.incomplete};
  for (std::size_t i = 0; i < call.positional_count(); ++i) items.values.push_back(call.get(i));
  return items;
}

/// Raises a TypeError and returns false, unless the call passes exactly one argument to a
/// decorator.
bool check_decorating(Interpreter& in, const Call& call) {
  if (call.arguments.size() == 1 || call.incomplete) return true;
  in.raise({python::Raise::Cause::Arguments, "TypeError", call.place,
            "this is a decorator, which takes one function"});
  return false;
}

/// A decorator such as `run_after(...)`, which leaves the method as it is.
class PlainDecorator final : public python::Object {
  Value call(Interpreter& in, const Call& call) override {
    check_decorating(in, call);
    return {};
  }
};

/// The context manager that `when(...)` or `default_args(...)` returns.
class Context final : public python::Object {
 public:
  Context(Call arguments, bool is_when) : arguments_(std::move(arguments)), is_when_(is_when) {}

  void enter(Interpreter& in) override { SpackWorld::of(in).enter_context(arguments_, is_when_); }
  void exit(Interpreter& in) override { SpackWorld::of(in).leave_context(); }

  /// Applies the object as a decorator, as in `@when(...)`.
  Value call(Interpreter& in, const Call& call) override {
    if (!check_decorating(in, call)) return {};
    if (const auto* wrapped = call.get(0).as<python::Descriptor>();
        wrapped != nullptr && is_when_ &&
        wrapped->flavour == python::Descriptor::Flavour::Property) {
      return in.raise({python::Raise::Cause::Type, "AttributeError", call.place,
                       "@when cannot stand above @property", "test the spec inside the property"});
    }
    const auto* function = call.get(0).as<python::Function>();
    if (function != nullptr && is_when_ && in.scope().outer == nullptr) {
      in.raise({python::Raise::Cause::Type, "AssertionError", call.place,
                "@when only works on the methods of a package or a builder"});
    }
    if (function == nullptr) return {};
    const python::Binding* earlier =
        in.scope().find(function->closure.tree->text(function->node[0]));
    return in.heap().make<ConditionalMethod>(arguments_.get(0), call.get(0),
                                             earlier != nullptr ? earlier->value : Value::none());
  }

 private:
  Call arguments_;
  bool is_when_;
};

Value call_sets_method(Interpreter& in, const Value& self, std::string_view name,
                       const Call& call) {
  const std::string_view parameters = name == "with_default"              ? "default"
                                      : name == "with_error"              ? "error_fmt"
                                      : name == "with_non_feature_values" ? "*values"
                                                                          : "";
  if (const std::string misfit = python::find_misfit(api::parameters_of(parameters), call);
      !misfit.empty()) {
    return in.raise({python::Raise::Cause::Arguments, "TypeError", call.place,
                     fmt::format("{}() {}", name, misfit)});
  }
  auto* changed = in.heap().make<DisjointSets>(*self.as<DisjointSets>());
  const auto is_empty_set = [](const Items& set) {
    return set.values.size() == 1 && set.values[0].text() != nullptr &&
           set.values[0].text()->value == "none";
  };
  if (name == "with_default") {
    changed->default_value = call.get(0, "default");
  } else if (name == "allow_empty_set" || name == "prohibit_empty_set") {
    const bool had_it = std::erase_if(changed->sets, is_empty_set) != 0;
    if (name == "allow_empty_set")
      changed->sets.insert(changed->sets.begin(), {{in.heap().text("none", call.place)}});
    // When the empty set is added or removed, Spack makes a new object, which has no default yet.
    if (had_it != (name == "allow_empty_set")) changed->default_value = Value::none();
  }
  return changed;
}

}  // namespace

std::optional<Value> SpecObject::attribute(Interpreter& in, std::string_view name, Place) {
  const auto& spec = intern_spec(text_.value, SpecSyntax::Current).spec;
  if (name != "name" || !spec || spec->has_namespace) return Value();
  return in.heap().slice(text_, text_.value.substr(spec->name_span.begin, spec->name_span.size()));
}

std::optional<Value> ConditionalValues::attribute(Interpreter& in, std::string_view name,
                                                  Place place) {
  if (name == "value" && values.values.size() == 1) return values.values[0];
  // `conditional()` returns a list, and each of its items has only the members `value` and `when`.
  if (name != "when") {
    const bool exists =
        name == "value" || name.starts_with('_') || api::releases_with_member("list", name) != 0;
    return exists ? std::optional(Value()) : std::nullopt;
  }
  return when.is_none() ? in.heap().text("", place) : when;
}

Items ConditionalValues::items(Interpreter& in) {
  Items singles{{}, values.open};
  for (const Value& value : values.values) {
    singles.values.emplace_back(in.heap().make<ConditionalValues>(Items{{value}}, when));
  }
  return singles;
}

Value ConditionalValues::str(Interpreter& in) {
  return values.values.size() == 1 ? in.to_str(values.values[0], in.current_place()) : Value();
}

std::optional<Value> DisjointSets::attribute(Interpreter& in, std::string_view name, Place) {
  if (is_one_of(name, {"with_default", "with_error", "with_non_feature_values", "allow_empty_set",
                       "prohibit_empty_set"}))
    return in.method(this, name, call_sets_method);
  const bool is_data =
      name.starts_with('_') || is_one_of(name, {"count", "default", "error_fmt", "feature_values",
                                                "index", "multi", "sets", "validator"});
  return is_data ? std::optional(Value()) : std::nullopt;
}

Items DisjointSets::items(Interpreter&) {
  Items all;
  for (const Items& set : sets) {
    all.values.insert(all.values.end(), set.values.begin(), set.values.end());
    all.open = all.open || set.open;
  }
  return all;
}

Value ConditionalMethod::call(Interpreter& in, const Call& call) {
  if (in.world().explores()) return {};
  // Spack calls the first definition whose `@when` holds, and an undecorated one only if none does.
  std::vector<const ConditionalMethod*> candidates = {this};
  while (const auto* earlier = candidates.back()->earlier_.as<ConditionalMethod>())
    candidates.push_back(earlier);
  const Value spec = in.find_attribute(call.get(0), "spec", call.place).value_or(Value());
  const Value satisfies = in.find_attribute(spec, "satisfies", call.place).value_or(Value());
  for (auto candidate = candidates.rbegin(); candidate != candidates.rend(); ++candidate) {
    const Value& when = (*candidate)->when_;
    const auto holds =
        when.as_bool() ? when.as_bool() : in.call(satisfies, {when}, call.place).as_bool();
    if (!holds) return {};
    if (*holds) return in.call((*candidate)->method_, call);
  }
  const Value& plain = candidates.back()->earlier_;
  if (!plain.is_none()) return in.call(plain, call);
  const auto& function = *method_.as<python::Function>();
  auto* self = dynamic_cast<python::Instance*>(call.get(0).object());
  if (self == nullptr || function.owner == nullptr) return {};
  const auto inherited =
      self->of.find(function.closure.tree->text(function.node[0]), function.owner);
  return inherited.binding != nullptr ? in.call(inherited.binding->value, call) : Value();
}

Value make_spec(Interpreter& in, const Call& call) {
  const Text* text = in.to_str(call.get(0), call.place).text();
  return text != nullptr ? Value(in.heap().make<SpecObject>(*text)) : Value();
}

Value make_when(Interpreter& in, const Call& call) { return in.heap().make<Context>(call, true); }

Value make_plain_decorator(Interpreter&, const Call&) {
  static PlainDecorator decorator;
  return &decorator;
}

Value make_default_args(Interpreter& in, const Call& call) {
  return in.heap().make<Context>(call, false);
}

Value make_conditional(Interpreter& in, const Call& call) {
  return in.heap().make<ConditionalValues>(positional_values(call),
                                           call.get(call.arguments.size(), "when", Value::none()));
}

Value make_disjoint_sets(Interpreter& in, const Call& call) {
  if (call.incomplete) return {};
  DisjointSets sets;
  for (const Value& set : positional_values(call).values) sets.sets.push_back(in.iterate(set));
  const Value with_empty_set = call_sets_method(in, &sets, "allow_empty_set", {call.place});
  with_empty_set.as<DisjointSets>()->default_value = in.heap().text("none", call.place);
  return with_empty_set;
}

Value make_combinations(Interpreter& in, const Call& call, std::string_view alone) {
  auto* sets = in.heap().make<DisjointSets>();
  sets->default_value = in.heap().text(alone, call.place);
  sets->sets = {{{sets->default_value}}, positional_values(call)};
  return sets;
}

}  // namespace spacklint
