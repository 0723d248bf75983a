#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "lint/recipe/recipe.h"

namespace spacklint::trial {

/// Spack's name for the host's processor family, such as `aarch64`.
std::string_view target_family(const Host& host);

/// Conditions on one package that are to hold together, in a form that can be written as one spec.
class Demand {
 public:
  /// Adds a condition, which is a spec without a package name. If a spec for `host` cannot ask for
  /// the condition, returns the reason.
  std::optional<std::string> add(std::string_view condition, const Recipe& recipe,
                                 const Host& host);
  /// The conditions of this demand and `other` together; nothing if one spec cannot express both.
  std::optional<Demand> joined_with(const Demand& other, const Recipe& recipe) const;

  /// The conditions as they were given.
  const std::vector<const Spec*>& parts() const { return parts_; }
  const VersionList& versions() const { return versions_; }
  bool mentions(const std::string& variant) const { return variants_.contains(variant); }
  /// Whether the package's default version and variants, given as `defaults`, meet all the
  /// conditions.
  bool is_met_by(const Spec& defaults) const;

  /// The demanded variants as spec text, to be put after a name and a version.
  std::string variants_text() const;
  const std::string& dependencies_text() const { return dependencies_; }

 private:
  bool add_variant(const VariantConstraint& wanted, const Recipe& recipe);

  std::vector<const Spec*> parts_;
  VersionList versions_;
  std::map<std::string, VariantConstraint> variants_;
  std::string dependencies_;
};

}  // namespace spacklint::trial
