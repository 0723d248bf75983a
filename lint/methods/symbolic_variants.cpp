#include "lint/methods/symbolic_variants.h"

#include <fmt/format.h>

#include <algorithm>

#include "lint/base/strings.h"
#include "lint/methods/method_world.h"
#include "lint/python/symbols.h"
#include "lint/python/typed_members.h"

namespace spacklint {
namespace {

using python::Call;
using python::Comparison;
using python::Interpreter;
using python::Value;
using UseKind = SpecUse::Kind;

/// The Python type of the value of one of the recipe's variants, or "" if it is not always the same
/// type.
std::string_view type_of_value(const Recipe& recipe, std::string_view name) {
  using Kind = VariantDirective::Kind;
  const auto definitions = recipe.definitions_of(name);
  const auto all_are = [&](Kind kind) {
    return std::ranges::all_of(definitions, [&](const VariantDirective* each) {
      return each->kind == kind && each->certain;
    });
  };
  if (definitions.empty() || !recipe.knows(kVariants)) return "";
  if (all_are(Kind::Boolean)) return "bool";
  if (all_are(Kind::Multi)) return "tuple";
  // Spack turns "true" and "false" into bools, whatever the variant.
  const bool may_be_bool = std::ranges::any_of(definitions, [](const VariantDirective* each) {
    const auto is_truth = [](const Text* text) {
      return text == nullptr || is_one_of(to_lower(text->value), {"true", "false"});
    };
    return is_truth(each->default_value) ||
           std::ranges::any_of(each->values, is_truth, &VariantValue::text);
  });
  return all_are(Kind::Single) && !may_be_bool ? "str" : "";
}

/// Models `spec.variants[name]`, or its `.value` if `is_value_` is set.
class SymbolicVariant final : public python::Object {
 public:
  SymbolicVariant(Interpreter& in, Receiver receiver, const Text& name, bool is_value)
      : receiver_(receiver),
        name_(name),
        is_value_(is_value),
        call_depth_(in.call_depth()),
        type_(!is_value           ? "VariantValue"
              : receiver.is_own() ? type_of_value(MethodWorld::of(in).recipe(), name.value)
                                  : "") {}

  std::string_view type_name() const override { return type_; }
  std::string noun() const override {
    return is_value_ && !type_.empty() ? fmt::format("the value of '{}' ({})", name_.value,
                                                     python::noun_for(python::value_of_type(type_)))
                                       : "";
  }
  void set_attribute(Interpreter& in, std::string_view, const Value&, Place place) override {
    notice_spec_change(in, "variants", place);
  }
  void explain_missing(Interpreter&, python::Raise& fault) override {
    if (!is_value_) fault.help = "use its .value";
  }

  bool is_vague() const override { return true; }

  std::optional<Value> attribute(Interpreter& in, std::string_view name, Place) override {
    if (is_value_) return type_.empty() ? Value() : python::typed_attribute(in, this, name);
    if (name != "value") {
      // Only a string's methods are reported as missing on a variant, since those are what recipes
      // call when they forget `.value`.
      const bool is_of_value =
          api::releases_with_member("str", name) != 0 && !name.starts_with('_');
      return is_of_value ? std::nullopt : std::optional(Value());
    }
    return in.heap().make<SymbolicVariant>(in, receiver_, name_, true);
  }

  std::vector<python::Alternative> alternatives(Interpreter& in, Place place) override {
    std::vector<python::Alternative> all;
    if (!is_value_ || type_ != "str") return all;
    for (const VariantDirective* each : MethodWorld::of(in).recipe().definitions_of(name_.value)) {
      if (each->is_open()) return {};
      for (const VariantValue& value : each->values) {
        if (const python::Guard* guard =
                record(in, UseKind::ValueEquals, value.text, place).formula())
          all.push_back({value.text, guard});
      }
    }
    return all;
  }

  Value truth(Interpreter& in, Place place) override {
    return record(in, is_value_ ? UseKind::ValueAsTest : UseKind::VariantAsTest, nullptr, place);
  }

  Value contains(Interpreter& in, const Value& element, Place place) override {
    // For a multi-valued variant, `x in variant` means the same as `x in variant.value`.
    const bool is_tuple =
        receiver_.is_own() && type_of_value(MethodWorld::of(in).recipe(), name_.value) == "tuple";
    if (element.text() == nullptr || (!is_value_ && !is_tuple)) return {};
    return record(in, UseKind::ValueContains, element.text(), place);
  }

  Value compare(Interpreter& in, Comparison comparison, const Value& other, Place place) override {
    const bool equality = comparison == Comparison::Equal || comparison == Comparison::NotEqual;
    if (!equality || other.text() == nullptr || !place) return {};
    const Value equal =
        record(in, is_value_ ? UseKind::ValueEquals : UseKind::VariantEquals, other.text(), place);
    return comparison == Comparison::Equal ? equal : in.negate(equal);
  }

 private:
  Value record(Interpreter& in, UseKind kind, const Text* text, Place site) const {
    // A test inside a helper that was passed the value is not recorded, since the helper is written
    // for other arguments too.
    if (!site || in.call_depth() > call_depth_) return {};
    return MethodWorld::of(in).record(
        in, {.kind = kind, .receiver = receiver_, .text = text, .variant = &name_, .site = site});
  }

  Receiver receiver_;
  const Text& name_;
  bool is_value_;
  std::size_t call_depth_;
  std::string_view type_;
};

class SymbolicVariantMap final : public python::Object {
 public:
  explicit SymbolicVariantMap(Receiver receiver) : receiver_(receiver) {}

  std::optional<Value> attribute(Interpreter& in, std::string_view name, Place) override {
    if (name != "get") return Value();
    return in.method(this, name,
                     [](Interpreter& in, const Value& self, std::string_view, const Call& call) {
                       self.object()->contains(in, call.get(0), call.place);
                       return Value();
                     });
  }

  Value item(Interpreter& in, const Value& key, Place place) override {
    if (key.text() == nullptr) return {};
    MethodWorld::of(in).record(
        in,
        {.kind = UseKind::Variant, .receiver = receiver_, .variant = key.text(), .site = place});
    return in.heap().make<SymbolicVariant>(in, receiver_, *key.text(), false);
  }

  void set_item(Interpreter& in, const Value&, const Value&, Place place) override {
    notice_spec_change(in, "variants", place);
  }

  Value contains(Interpreter& in, const Value& key, Place place) override {
    if (key.text() == nullptr) return {};
    return MethodWorld::of(in).record(
        in,
        {.kind = UseKind::HasVariant, .receiver = receiver_, .variant = key.text(), .site = place});
  }

 private:
  Receiver receiver_;
};

/// Records the look-up that `with_or_without` or `enable_or_disable` makes with
/// `activation_value="prefix"`: it reads the dependency that has the option's name.
void record_prefix_lookup(Interpreter& in, std::string_view helper, const Call& call,
                          const Text& variant) {
  MethodWorld& world = MethodWorld::of(in);
  const Recipe& recipe = world.recipe();
  const Text* name = call.get(0, "name").text();
  const Text* activation = call.get(1, "activation_value").text();
  if (name == nullptr || activation == nullptr || activation->value != "prefix" ||
      type_of_value(recipe, variant.value) != "bool" ||
      python::Symbols(*recipe.syntax).occurrences(fmt::format("{}_{}", helper, name->value)) > 0)
    return;
  const Value is_on = world.record(in, {.kind = UseKind::ValueAsTest,
                                        .receiver = {Receiver::Kind::Own},
                                        .variant = &variant,
                                        .site = call.place,
                                        .is_implied = true});
  in.under(is_on, [&] {
    world.record(in, {.kind = UseKind::Lookup,
                      .receiver = {Receiver::Kind::Own},
                      .text = name,
                      .site = call.place});
  });
}

}  // namespace

Value make_variant_map(Interpreter& in, Receiver receiver) {
  return in.heap().make<SymbolicVariantMap>(receiver);
}

Value record_variant_helper(Interpreter& in, std::string_view helper, const Call& call) {
  const bool is_cmake = contains(helper, "from_variant");
  const python::CallArgument* given = call.find(is_cmake ? 1 : 2, "variant");
  const Value named = call.get(is_cmake ? 1 : 2, "variant", Value::none());
  const python::ApiType* type = python::type_of(named);
  if (given != nullptr && type != nullptr && !named.is_none() &&
      (type->name != "str" || type->source != nullptr)) {
    in.raise({python::Raise::Cause::Type, "KeyError", given->place,
              fmt::format("{}() needs the name of a variant here, but is given {}", helper,
                          python::noun_for(type->source != nullptr ? Value(type->source) : named)),
              is_cmake ? "use define() for a value" : ""});
  }
  const Text* variant =
      named.is_none() ? call.get(0, is_cmake ? "cmake_var" : "name").text() : named.text();
  if (variant == nullptr) return {};
  if (const std::string lower = to_lower(variant->value);
      is_cmake && named.is_none() && lower != variant->value) {
    variant = in.heap().text(lower, variant->locate());
  }
  if (contains(helper, "_or_")) record_prefix_lookup(in, helper, call, *variant);
  const auto kind = helper == "has_variant" ? UseKind::HasVariant : UseKind::Variant;
  return MethodWorld::of(in).record(in, {.kind = kind,
                                         .receiver = {Receiver::Kind::Own},
                                         .variant = variant,
                                         .site = call.place,
                                         .names_an_option = named.is_none(),
                                         .is_by_helper = true});
}

void notice_spec_change(Interpreter& in, std::string_view part, Place place, Place taken) {
  in.world().noticed(
      in, {python::Mistake::Cause::SpecChanged, place,
           fmt::format("this changes the {} of a concrete spec", part), "work on a copy",
           place.span.contains(taken.span) ? Place() : taken, "this is the spec's own list"});
}

}  // namespace spacklint
