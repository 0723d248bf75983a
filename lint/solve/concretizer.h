#pragma once

#include <vector>

#include "lint/config/configuration.h"
#include "lint/solve/catalog.h"
#include "lint/solve/cause.h"

namespace spacklint::solve {

/// The settings of a configuration that affect how Spack solves, mostly from its `concretizer`
/// section. Where a setting's value depends on a condition, this class takes the most permissive
/// value.
class Concretizer {
 public:
  Concretizer(const Catalog& catalog, const config::Configuration& configuration);

  /// How many nodes of the package, the virtual or the language one graph may have.
  int most_nodes(const Package& package) const;
  /// Whether the package starts a unification set of its own where it is a build-only dependency.
  bool builds_apart(const Package& package) const;
  /// Whether the packages that link or run together may have different compilers.
  bool mixes_compilers() const;
  /// Whether an external gets the default of each variant that its spec leaves out.
  bool completes_variants() const;

  /// Returns a configuration key that the formula does not model, and that could invalidate a proof
  /// with these causes. The proof is sound only if the result is null.
  const yaml::Node* key_that_may_undo(const std::vector<Cause>& causes) const;

 private:
  /// How many nodes of the package one value of `duplicates:strategy` allows.
  int most_nodes(const Package& package, std::string_view strategy) const;
  int max_dupes(std::string_view name) const;

  const Catalog& catalog_;
  const config::Configuration& configuration_;
  /// The values that `duplicates:strategy` may have.
  std::vector<std::string_view> strategies_;
  /// The first configuration key that is not modelled and could change any solve, or null if there
  /// is none.
  const yaml::Node* unknown_key_ = nullptr;
};

}  // namespace spacklint::solve
