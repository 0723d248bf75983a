#include "rules/rule.h"
#include "rules/support/variants.h"

namespace spacklint::rules::invalid_variant_default {
namespace {

void check_default(Subject& subject, const VariantDirective& variant, const Text& given) {
  const std::string_view name = variant.name->value;
  const auto values = split(given.value, ',');
  if (given.value.empty()) {
    if (subject.recipe.dialect != Dialect::Early)
      subject.report(given.origin,
                     fmt::format("the default of '{}' is empty, which no spec can spell", name),
                     "use a word such as \"none\"");
  } else if (values.size() > 1 && variant.kind == VariantDirective::Kind::Single) {
    subject.report(given, variant.site,
                   fmt::format("'{}' takes one value, but has several as its default", name),
                   "add multi=True");
  }
  for (const std::string_view value : values) {
    if (value.empty() || variant.kind == VariantDirective::Kind::Boolean ||
        takes_value(variant, value))
      continue;
    Suggester suggester(value);
    for (const VariantValue& allowed : variant.values) suggester.consider(allowed.text->value);
    subject.report(given, variant.site,
                   fmt::format("the default '{}' is not among the values of '{}'", value, name),
                   did_you_mean(suggester.best()));
  }
}

void check(Subject& subject) {
  for (const VariantDirective* variant : subject.recipe.variants) {
    if (!subject.recipe.owns(*variant)) continue;
    if (variant->default_value != nullptr)
      check_default(subject, *variant, *variant->default_value);
    if (variant->default_missing && subject.recipe.dialect != Dialect::Early) {
      subject.report(*variant->name, variant->site,
                     fmt::format("the variant '{}' has no default", variant->name->value),
                     "add default=");
    }
  }
}

}  // namespace

extern const Rule rule = {{.name = "invalid-variant-default",
                           .topic = "declarations",
                           .summary = "A variant whose default is missing or not allowed",
                           .explanation = R"(
Spack refuses to load the recipe, or cannot concretize the package unless the user sets the variant.)",
                           .wrong = R"(
variant("cxxstd", default="default", values=("14", "17"), description="C++ standard"))",
                           .right = R"(
variant("cxxstd", default="17", values=("14", "17"), description="C++ standard"))"},
                          check};

}  // namespace spacklint::rules::invalid_variant_default
