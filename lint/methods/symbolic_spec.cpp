#include "lint/methods/symbolic_spec.h"

#include "lint/recipe/spack_names.h"

namespace spacklint {
namespace {

using python::Call;
using python::Comparison;
using python::Interpreter;
using python::Value;
using UseKind = SpecUse::Kind;

/// `spec.variants[name]`, or with `is_value_` its `.value`.
class SymbolicVariant final : public python::Object {
 public:
  SymbolicVariant(const Interpreter& in, Receiver receiver, const Text& name, bool is_value)
      : receiver_(receiver), name_(name), is_value_(is_value), call_depth_(in.call_depth()) {}

  bool is_vague() const override { return true; }

  std::optional<Value> attribute(Interpreter& in, std::string_view name, Place) override {
    if (is_value_ || name != "value") return Value();
    return in.heap().make<SymbolicVariant>(in, receiver_, name_, true);
  }

  Value truth(Interpreter& in, Place place) override {
    return record(in, is_value_ ? UseKind::ValueAsTest : UseKind::VariantAsTest, nullptr, place);
  }

  Value contains(Interpreter& in, const Value& element, Place place) override {
    if (element.text() == nullptr || !is_value_) return {};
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
    // A helper that is handed the value is written for other arguments too.
    if (!site || in.call_depth() > call_depth_) return {};
    return MethodWorld::of(in).record(
        in, {.kind = kind, .receiver = receiver_, .text = text, .variant = &name_, .site = site});
  }

  Receiver receiver_;
  const Text& name_;
  bool is_value_;
  std::size_t call_depth_;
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

  Value contains(Interpreter& in, const Value& key, Place place) override {
    if (key.text() == nullptr) return {};
    return MethodWorld::of(in).record(
        in,
        {.kind = UseKind::HasVariant, .receiver = receiver_, .variant = key.text(), .site = place});
  }

 private:
  Receiver receiver_;
};

}  // namespace

Value MethodWorld::record(Interpreter& interpreter, SpecUse use) {
  use.guard = interpreter.guard();
  use.caught = interpreter.is_catching();
  interpreter.heap().charge(sizeof(SpecUse));
  result_.uses.push_back(use);
  return interpreter.heap().make<python::Formula>(
      python::Formula::Kind::Test, static_cast<std::uint32_t>(result_.uses.size() - 1));
}

Value MethodWorld::test_spec(Interpreter& interpreter, UseKind kind, Receiver receiver,
                             const Value& text, Place site) {
  const Text* written = text.text() != nullptr || text.object() != nullptr
                            ? interpreter.to_str(text, site).text()
                            : nullptr;
  if (written == nullptr) return {};
  interpreter.heap().charge(written->value.size());
  return record(interpreter, {.kind = kind,
                              .receiver = receiver,
                              .text = written,
                              .parsed = &intern_spec(written->value, recipe_.spec_syntax()),
                              .site = site});
}

bool MethodWorld::follows(Interpreter& interpreter, const python::Function& function) {
  constexpr std::size_t kDeepestCall = 5;
  return function.closure.tree == recipe_.syntax && interpreter.call_depth() < kDeepestCall &&
         !interpreter.is_running(function);
}

Value MethodWorld::declare(Interpreter&, std::string_view directive, const Call& call) {
  result_.directives.push_back({directive, call.place});
  return {};
}

std::optional<Value> SymbolicSpec::attribute(Interpreter& in, std::string_view name, Place place) {
  if (name == "variants") return in.heap().make<SymbolicVariantMap>(receiver);
  if (name == "name" && receiver.is_own())
    return in.heap().text(MethodWorld::of(in).recipe().name, place);
  if (name == "satisfies") {
    return in.method(
        this, name, [](Interpreter& in, const Value& self, std::string_view, const Call& call) {
          return MethodWorld::of(in).test_spec(
              in, UseKind::Satisfies, self.as<SymbolicSpec>()->receiver, call.get(0), call.place);
        });
  }
  if (!spack_names(SpackNames::SpecMembers).contains(name) && place.text().ends_with(name)) {
    const Place member{place.file, Span::of(place.span.end - name.size(), place.span.end)};
    MethodWorld::of(in).record(in, {.kind = UseKind::UnknownMember,
                                    .receiver = receiver,
                                    .text = in.heap().literal(member, member),
                                    .site = place});
  }
  return Value();
}

Value SymbolicSpec::item(Interpreter& in, const Value& key, Place place) {
  const Text* query = key.text();
  if (query == nullptr) return in.heap().make<SymbolicSpec>(Receiver{});
  // What follows a colon is a parameter for the dependency's properties.
  const Text* name = in.heap().slice(*query, query->value.substr(0, query->value.find(':')));
  MethodWorld& world = MethodWorld::of(in);
  if (receiver.is_own() && name->value == world.recipe().name) return this;
  world.record(in, {.kind = UseKind::Lookup, .receiver = receiver, .text = name, .site = place});
  return in.heap().make<SymbolicSpec>(Receiver{Receiver::Kind::Dependency, name->value});
}

Value SymbolicSpec::contains(Interpreter& in, const Value& element, Place place) {
  return MethodWorld::of(in).test_spec(in, UseKind::Contains, receiver, element, place);
}

}  // namespace spacklint
