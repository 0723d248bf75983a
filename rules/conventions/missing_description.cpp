#include "rules/rule.h"

namespace spacklint::rules::missing_description {
namespace {

void check(Subject& subject) {
  if (subject.recipe.dialect == Dialect::Early) return;
  for (const VariantDirective* variant : subject.recipe.variants) {
    if (variant->description_missing && subject.recipe.owns(*variant))
      subject.report(*variant->name, variant->site,
                     fmt::format("the variant '{}' has no description", variant->name->value));
  }
}

}  // namespace

extern const Rule rule = {
    {.name = "missing-description",
     .topic = "conventions",
     .severity = Severity::Note,
     .summary = "A variant without a description",
     .explanation = R"(
`spack info` shows a variant's description, and Spack's audit asks for one.)",
     .wrong = R"(variant("shared", default=True))",
     .right = R"(variant("shared", default=True, description="Build shared libraries"))"},
    check};

}  // namespace spacklint::rules::missing_description
