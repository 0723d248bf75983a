#include "rules/rule.h"
#include "rules/support/own_directives.h"

namespace spacklint::rules::duplicate_variant {
namespace {

std::string key_of(const VariantDirective& variant) {
  if (variant.when.partly_unknown) return "";
  return std::string(variant.name->value).append(" ").append(variant.when.to_string());
}

void check(Subject& subject) {
  for_each_repeat<VariantDirective>(
      subject.recipe, key_of, [&](const auto& earlier, const auto& later) {
        // A variant that a loop or a helper declared first is not reported, since declaring it
        // again is the way to give it another default.
        if (earlier.call == later.call ||
            !earlier.call.span.contains(earlier.name->locate().span) ||
            earlier.call != earlier.site) {
          return;
        }
        relate(subject.report(*later.name, later.site,
                              fmt::format("the variant '{}' is declared twice", later.name->value),
                              "Spack keeps only the later declaration"),
               earlier.name->locate(), "first declared here");
      });
}

}  // namespace

extern const Rule rule = {{.name = "duplicate-variant",
                           .topic = "declarations",
                           .severity = Severity::Warning,
                           .reports_a_repeat = true,
                           .summary = "A variant that is declared twice under one condition",
                           .explanation = R"(
Spack keeps the later one. Declaring a variant again under another `when`, or over a base class's or
a loop's, is deliberate and is not reported.)",
                           .wrong = R"(
variant("shared", default=True, description="Build shared libraries")
variant("shared", default=False, description="Build static libraries"))",
                           .right = R"(
variant("shared", default=True, description="Build shared libraries")
variant("static", default=False, description="Build static libraries"))"},
                          check};

}  // namespace spacklint::rules::duplicate_variant
