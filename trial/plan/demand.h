#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "lint/recipe/recipe.h"

namespace spacklint::trial {

/// Spack's name for the host's processors.
std::string_view target_family(const Host& host);

/// Conditions on one package that are to hold together, in a form that can be written as one spec.
class Demand {
 public:
  /// Adds an anonymous spec. Gives the reason if a spec for `host` cannot ask for it.
  std::optional<std::string> add(std::string_view condition, const Recipe& recipe,
                                 const Host& host);
  /// Both together; nothing if one spec cannot say both.
  std::optional<Demand> joined_with(const Demand& other, const Recipe& recipe) const;

  /// The conditions as they were given.
  const std::vector<const Spec*>& parts() const { return parts_; }
  const VersionList& versions() const { return versions_; }
  bool mentions(const std::string& variant) const { return variants_.contains(variant); }
  /// Whether a package that is `defaults` in every respect meets it.
  bool is_met_by(const Spec& defaults) const;

  /// The variants, as they would follow a name and a version.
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
