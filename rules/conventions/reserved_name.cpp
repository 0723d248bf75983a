#include "rules/rule.h"

namespace spacklint::rules::reserved_name {
namespace {

void check(Subject& subject) {
  if (subject.recipe.dialect == Dialect::Early) return;
  for (const OwnClass& own : subject.own_classes()) {
    for (const ClassMember& member : own.members) {
      if (member.name == "name" && !own.is_builder)
        subject.report(member.place, "'name' is Spack's own attribute",
                       "the package's name comes from its folder");
    }
  }
  for (const VariantDirective* variant : subject.recipe.variants) {
    const std::string_view name = variant->name->value;
    // Variants could have these names before Spack 1.0 reserved them.
    const api::Target& target = subject.recipe.target;
    const bool was_free = (!subject.is_current() || target.failing(api::kBefore1) == 0) &&
                          is_one_of(name, {"branch", "commit", "ref", "tag", "namespace"});
    if (subject.recipe.owns(*variant) && is_reserved_variant_name(name) && !was_free)
      subject.report(*variant->name, variant->site,
                     fmt::format("'{}' is reserved, and cannot be a variant", name));
  }
}

}  // namespace

extern const Rule rule = {{.name = "reserved-name",
                           .topic = "conventions",
                           .summary = "An attribute or a variant whose name Spack keeps for itself",
                           .explanation = R"(
A package may not define `name`, or a variant such as `target`, `patches` or, since Spack 1.0, `commit`.)",
                           .wrong = R"(
variant("target", default="cpu", values=("cpu", "gpu"), description="Where it runs"))",
                           .right = R"(
variant("device", default="cpu", values=("cpu", "gpu"), description="Where it runs"))"},
                          check};

}  // namespace spacklint::rules::reserved_name
