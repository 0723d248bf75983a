#include "rules/rule.h"
#include "rules/support/pins.h"

namespace spacklint::rules::forced_dependency {
namespace {

/// Whether the pin's condition has `+name`.
bool is_switched_by(const Pin& pin, std::string_view name) {
  const auto& parts = pin.directive->when.parts;
  return std::ranges::any_of(parts, [&](const SpecText& part) {
    const VariantConstraint* variant = part.spec()->variant(name);
    return variant != nullptr && variant->form == VariantConstraint::Form::Enabled;
  });
}

/// Whether a directive with no version range and no variant in its condition asks for the
/// dependency at some version where `pin` applies. The dependency is then required on purpose.
bool is_required(const std::vector<Pin>& pins, const Pin& pin) {
  return std::ranges::any_of(pins, [&](const Pin& other) {
    return !other.has_options && !other.asked().is_constrained() && other.when.intersects(pin.when);
  });
}

void check(Subject& subject) {
  const Recipe& recipe = subject.recipe;
  for (const auto& [name, pins] : subject.shared<Pins>().by_dependency) {
    // `+python` most often means bindings, beside which the build may need Python anyway.
    if (!recipe.has_variant(name) || name == "python") continue;
    std::vector<const Pin*> plain;
    for (const Pin& pin : pins) {
      if (recipe.owns(*pin.directive) && !pin.has_options && pin.asked().is_constrained())
        plain.push_back(&pin);
    }
    for (const Pin& optional : pins) {
      if (!recipe.owns(*optional.directive) || !is_switched_by(optional, name)) continue;
      for (const Pin* pin : plain) {
        if ((pin->directive->types & optional.directive->types) != optional.directive->types ||
            !pin->when.intersects(optional.when) || is_required(pins, *pin))
          continue;
        relate(subject.report(
                   pin->directive->site,
                   fmt::format("this constraint makes {0} a dependency even with ~{0}", name),
                   fmt::format("add +{} to its condition", name)),
               optional.directive->site, "optional here");
      }
    }
  }
}

}  // namespace

extern const Rule rule = {{.name = "forced-dependency",
                           .topic = "logic",
                           .severity = Severity::Warning,
                           .summary = "A constraint that switches an optional dependency on",
                           .explanation = R"(
Each `depends_on` adds the dependency wherever its own condition holds, even if it is written only to
limit the version. A dependency counts as optional if a variant of its name switches it on. Python is
left out, since a build may need it without the bindings.)",
                           .wrong = R"(
variant("zlib", default=False, description="Compress")
depends_on("zlib", when="+zlib")
depends_on("zlib@1.3:", when="@2:"))",
                           .right = R"(
variant("zlib", default=False, description="Compress")
depends_on("zlib", when="+zlib")
depends_on("zlib@1.3:", when="@2: +zlib"))"},
                          check};

}  // namespace spacklint::rules::forced_dependency
