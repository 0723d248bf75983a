#include "lint/methods/symbolic_strings.h"

#include <fmt/format.h>

#include "lint/base/strings.h"
#include "lint/methods/method_world.h"
#include "lint/python/typed_members.h"
#include "lint/spec/compilers.h"

namespace spacklint {
namespace {

using python::Comparison;
using python::Interpreter;
using python::Value;

class OneOfSeveral : public python::Object {
 public:
  std::string_view type_name() const override { return "str"; }
  bool is_vague() const override { return true; }
  std::optional<Value> attribute(Interpreter& in, std::string_view name, Place) override {
    return python::typed_attribute(in, this, name);
  }
  Value compare(Interpreter& in, Comparison comparison, const Value& other, Place place) override {
    const bool equality = comparison == Comparison::Equal || comparison == Comparison::NotEqual;
    if (!equality || other.text() == nullptr || !place) return {};
    const Value equal = equals(in, *other.text(), place);
    return comparison == Comparison::Equal ? equal : in.negate(equal);
  }

 private:
  virtual Value equals(Interpreter& in, const Text& text, Place place) = 0;
};

class FlagName final : public OneOfSeveral {
  Value equals(Interpreter& in, const Text& text, Place place) override {
    if (is_one_of(text.value, {"cflags", "cppflags", "cxxflags", "fflags", "ldflags", "ldlibs"}))
      return MethodWorld::of(in).record(
          in, {.kind = SpecUse::Kind::FlagName, .text = &text, .site = place});
    in.world().noticed(in,
                       {python::Mistake::Cause::NeverEqual, text.origin,
                        fmt::format("flag_handler is never called for '{}'", text.value),
                        "the names are cflags, cxxflags, fflags, cppflags, ldflags and ldlibs"});
    return {};
  }
};

class CompilerName final : public OneOfSeveral {
  Value equals(Interpreter& in, const Text& text, Place place) override {
    const std::string_view package = package_of_compiler(text.value);
    if (package != text.value && in.world().target().failing(api::kBefore1) != 0) {
      in.world().noticed(
          in, {python::Mistake::Cause::CompilerName,
               text.origin,
               fmt::format("since Spack 1.0 this compiler's name is '{}', and never '{}'", package,
                           text.value),
               fmt::format("use spec.satisfies(\"%{}\")", text.value),
               {},
               "",
               text.is_plain_literal() && place.span.contains(text.origin.span) ? text.literal()
                                                                                : Place(),
               std::string(package)});
    }
    return {};
  }
};

}  // namespace

Value make_flag_name(Interpreter& in) { return in.heap().make<FlagName>(); }

Value make_compiler_name(Interpreter& in) { return in.heap().make<CompilerName>(); }

}  // namespace spacklint
