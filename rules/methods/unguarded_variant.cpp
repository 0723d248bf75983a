#include "rules/rule.h"
#include "rules/support/method_faults.h"

namespace spacklint::rules::unguarded_variant {
namespace {

void check(LinkSubject& subject) {
  // Only the first failing read of each variant in a method is reported.
  std::set<std::pair<const MethodEntry*, std::string_view>> seen;
  for (const MethodFailure& failure : subject.shared<Failures>().all) {
    const auto* use = failure.as<SpecUse>();
    if (use == nullptr || use->kind != SpecUse::Kind::Variant ||
        !seen.emplace(use->entry, use->variant->value).second)
      continue;
    report_failure(
        subject, failure,
        fmt::format("this raises KeyError where there is no variant '{}'", use->variant->value),
        "test the variant's condition first");
  }
}

}  // namespace

extern const Rule rule = {{.name = "unguarded-variant",
                           .topic = "methods",
                           .summary = "A conditional variant that is read where it does not exist",
                           .explanation = R"(
`spec.variants["x"]` raises KeyError when the variant's `when=` does not hold. `cuda_arch` exists only
with `+cuda`. `define_from_variant` and `with_or_without` allow for that, and `spec.satisfies` is simply
false.)",
                           .wrong = R"x(
variant("api", default="v1", values=("v1", "v2"), when="@2:", description="The interface")

def configure_args(self):
    return ["--api=" + self.spec.variants["api"].value])x",
                           .right = R"x(
variant("api", default="v1", values=("v1", "v2"), when="@2:", description="The interface")

def configure_args(self):
    return ["--api=" + self.spec.variants["api"].value] if self.spec.satisfies("@2:") else [])x"},
                          check};

}  // namespace spacklint::rules::unguarded_variant
