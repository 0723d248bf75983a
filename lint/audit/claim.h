#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "lint/solve/graph.h"

namespace spacklint::audit {

using solve::Package;

/// Something that a recipe offers, and that should be possible to concretize: the package as a
/// whole, one version, or one value of a variant.
struct Claim {
  const solve::Release* release = nullptr;
  /// For a claim about a variant's value, the last definition that lists the value. Otherwise it is
  /// null.
  const VariantDirective* variant = nullptr;
  std::string_view value{};

  bool is_whole() const { return release == nullptr && variant == nullptr; }
  bool operator==(const Claim&) const = default;
  /// What follows the package's name in a spec that asks for this claim: `@=1.2`, ` +gui`, or
  /// nothing.
  std::string suffix() const;
  /// The place of the directive that declares this version or value, or of the class's name if the
  /// recipe has no such line of its own.
  Place place_in(const PackageFacts& recipe) const;
};

/// Lists the package's claims: the package as a whole, then its versions from the highest down, and
/// then its variants' values. A package that Spack does not build from a recipe has none.
std::vector<Claim> claims_of(const Package& package);

/// The literals that are all true if `node`, when present, has the claim's version or variant
/// value.
solve::Conjunction literals_of(solve::Graph& graph, solve::Node& node, const Claim& claim);

/// Whether the claim is a value that a base class lists for all its packages, such as one
/// `cuda_arch`, and that the recipe itself never mentions. No recipe is expected to support all
/// such values.
bool is_stock_value(const PackageFacts& recipe, const Claim& claim);

}  // namespace spacklint::audit
