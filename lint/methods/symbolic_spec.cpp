#include "lint/methods/symbolic_spec.h"

#include "lint/base/strings.h"
#include "lint/methods/method_world.h"
#include "lint/methods/symbolic_strings.h"
#include "lint/methods/symbolic_variants.h"
#include "lint/python/typed_members.h"

namespace spacklint {
namespace {

using python::Call;
using python::Interpreter;
using python::Value;
using UseKind = SpecUse::Kind;

/// The language whose compiler provides this member of `self.compiler`, or "" if the member needs
/// no particular language.
std::string_view language_of(std::string_view member) {
  if (member.starts_with("cxx") || member == "stdcxx_libs") return "cxx";
  if (member.starts_with("fc") || member.starts_with("f77")) return "fortran";
  const bool is_c_standard = member.size() > 1 && member[0] == 'c' && is_digit(member[1]);
  return member.starts_with("cc") || member == "linker_arg" || is_c_standard ? "c" : "";
}

class SymbolicCompiler final : public python::Object {
 public:
  explicit SymbolicCompiler(std::string_view type) : type_(type) {}

  std::string_view type_name() const override { return type_; }
  std::optional<Value> attribute(Interpreter& in, std::string_view name, Place place) override {
    if (name == "name" && api::releases_with_member(type_, name) != 0)
      return make_compiler_name(in);
    const auto member = python::table_member(in, type_, name, this);
    const bool is_current = in.world().target().failing(api::kBefore1) != 0;
    if (member && is_current && type_ == "CompilerAdaptor" && !language_of(name).empty())
      MethodWorld::of(in).need(in, BuildNeed::Kind::Language, language_of(name), place);
    if (member && name.ends_with("_flag")) return some_flags(in, place);
    // A member that the API table lacks is an error only on the `self.compiler` of Spack 1.x.
    // Before 1.0 each compiler had a class of its own, and since then `spec.compiler` is a spec.
    return member || (is_current && type_ == "CompilerAdaptor") ? member : Value();
  }

 private:
  std::string_view type_;
};

/// A list of compiler flags.
class FlagList final : public python::Object {
 public:
  /// If the list belongs to a spec, `of_spec` is the place where it was read from that spec.
  /// Otherwise it is empty.
  explicit FlagList(Place of_spec) : of_spec_(of_spec) {}

  std::string_view type_name() const override { return "list"; }
  std::optional<Value> attribute(Interpreter& in, std::string_view name, Place place) override {
    if (is_one_of(name, {"append", "extend", "insert", "remove", "pop", "clear"}))
      change(in, place);
    return python::typed_attribute(in, this, name);
  }
  void set_item(Interpreter& in, const Value&, const Value&, Place place) override {
    change(in, place);
  }

 private:
  void change(Interpreter& in, Place place) const {
    if (of_spec_) notice_spec_change(in, "compiler flags", place, of_spec_);
  }

  Place of_spec_;
};

/// Models `spec.compiler_flags`, and reports code that changes it.
class SymbolicFlags final : public python::Object {
  Value item(Interpreter& in, const Value&, Place place) override {
    return in.heap().make<FlagList>(place);
  }
  void set_item(Interpreter& in, const Value&, const Value&, Place place) override {
    notice_spec_change(in, "compiler flags", place);
  }
};

}  // namespace

Value some_flags(Interpreter& in, Place place) {
  return Value::partial(in.heap().text(python::kFlagsHole, place));
}

Value make_flag_list(Interpreter& in) { return in.heap().make<FlagList>(Place()); }

bool is_flag_list(const Value& value) { return value.as<FlagList>() != nullptr; }

Value make_compiler(Interpreter& in, std::string_view type, Place place) {
  if (in.world().target().failing(api::kBefore1) != 0)
    MethodWorld::of(in).need(in, BuildNeed::Kind::Language, "", place);
  return in.heap().make<SymbolicCompiler>(type);
}

std::optional<Value> SymbolicSpec::attribute(Interpreter& in, std::string_view name, Place place) {
  if (name == "variants") return make_variant_map(in, receiver);
  if (name == "compiler_flags") return in.heap().make<SymbolicFlags>();
  if (name == "compiler" && receiver.is_own()) return make_compiler(in, "CompilerSpec", place);
  if (name == "name" && receiver.is_own())
    return in.heap().text(MethodWorld::of(in).recipe().name, place);
  if (name == "satisfies") {
    return in.method(
        this, name, [](Interpreter& in, const Value& self, std::string_view, const Call& call) {
          python::call_table_member(in, "Spec", "satisfies", call, self);
          return MethodWorld::of(in).test_spec(
              in, UseKind::Satisfies, self.as<SymbolicSpec>()->receiver, call.get(0), call.place);
        });
  }
  if (name == "libs" && receiver.kind == Receiver::Kind::Dependency)
    MethodWorld::of(in).record(in,
                               {.kind = UseKind::Libraries, .receiver = receiver, .site = place});
  for (const std::string_view owner : {"Spec", "SpecBuildInterface"}) {
    if (auto member = python::table_member(in, owner, name, this)) return member;
  }
  if (place.text().ends_with(name)) {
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
  // In `spec["name:param"]`, the text after the colon is a query parameter for the dependency's
  // properties, and is not part of its name.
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
