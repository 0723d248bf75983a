#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "lint/solve/graph.h"

namespace spacklint::audit {

using solve::Package;

/// Something that a recipe offers: the package at all, one version, or one value of a variant.
struct Claim {
  const solve::Release* release = nullptr;
  /// The last definition that lists the value.
  const VariantDirective* variant = nullptr;
  std::string_view value{};

  bool is_whole() const { return release == nullptr && variant == nullptr; }
  bool operator==(const Claim&) const = default;
  /// What follows the package's name in a spec that asks for it: `@=1.2`, ` +gui`, or nothing.
  std::string suffix() const;
  /// Where the recipe makes it.
  Place place_in(const PackageFacts& recipe) const;
};

/// The package as a whole, then its versions from the highest down, then its variants' values.
/// None for what Spack does not build from a recipe.
std::vector<Claim> claims_of(const Package& package);

/// That `node`, if it is present, is as the claim says.
solve::Conjunction literals_of(solve::Graph& graph, solve::Node& node, const Claim& claim);

/// Whether it is a value that a base class lists for all its packages, such as one `cuda_arch`,
/// and that the recipe never spells out. No recipe is expected to support each of those.
bool is_stock_value(const PackageFacts& recipe, const Claim& claim);

}  // namespace spacklint::audit
