#include "lint/audit/claim.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "lint/base/strings.h"
#include "lint/solve/variants.h"

namespace spacklint::audit {

std::string Claim::suffix() const {
  if (release != nullptr) return fmt::format("@={}", release->text);
  return variant != nullptr ? " " + variant_text(variant->name->value, value) : "";
}

Place Claim::place_in(const PackageFacts& recipe) const {
  const Directive* directive = variant;
  if (release != nullptr) directive = release->directive;
  return directive != nullptr && recipe.owns(*directive) ? directive->site : recipe.class_name;
}

std::vector<Claim> claims_of(const Package& package) {
  if (package.kind != Package::Kind::Ordinary || solve::is_unbuildable(package.name) ||
      package.lacks_versions())
    return {};
  std::vector<Claim> claims(1);
  if (!package.has_other_versions) {
    for (auto release = package.releases.rbegin(); release != package.releases.rend(); ++release)
      claims.push_back({&*release});
  }
  if (!package.recipe->knows(kVariants)) return claims;
  std::map<std::pair<std::string_view, std::string_view>, const VariantDirective*> offered;
  for (const VariantDirective* variant : package.recipe->variants) {
    const std::string_view name = variant->name->value;
    // A definition without a condition replaces those before it.
    if (variant->when.always())
      std::erase_if(offered, [&](const auto& each) { return each.first.first == name; });
    if (!variant->certain) continue;
    for (const std::string_view value : variant->listed_values()) offered[{name, value}] = variant;
  }
  for (const auto& [setting, variant] : offered)
    claims.push_back({nullptr, variant, setting.second});
  return claims;
}

solve::Conjunction literals_of(solve::Graph& graph, solve::Node& node, const Claim& claim) {
  if (claim.is_whole()) return {};
  if (claim.variant != nullptr)
    return {solve::has_value(graph, node, claim.variant->name->value, claim.value)};
  const auto place = static_cast<std::size_t>(claim.release - node.package.releases.data());
  return node.version.among(place, place);
}

bool is_stock_value(const PackageFacts& recipe, const Claim& claim) {
  if (claim.variant == nullptr || claim.variant->kind == VariantDirective::Kind::Boolean)
    return false;
  const bool is_listed_here = std::ranges::any_of(claim.variant->values, [&](const auto& listed) {
    return listed.text->value == claim.value && listed.text->origin.file == recipe.file;
  });
  if (is_listed_here) return false;
  bool is_spelled = false;
  recipe.for_each_directive([&](const Directive& directive) {
    for (const SpecText& part : directive.when.parts) {
      const VariantConstraint* asked =
          part.spec() != nullptr ? part.spec()->variant(claim.variant->name->value) : nullptr;
      is_spelled = is_spelled || (asked != nullptr && contains(asked->values, claim.value) &&
                                  part.text->literal(asked->span).file == recipe.file);
    }
  });
  return !is_spelled;
}

}  // namespace spacklint::audit
