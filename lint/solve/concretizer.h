#pragma once

#include <vector>

#include "lint/config/configuration.h"
#include "lint/solve/catalog.h"
#include "lint/solve/cause.h"

namespace spacklint::solve {

/// What a configuration says of how Spack solves, mostly in its section `concretizer`. Where a
/// condition decides between values, this takes the one that allows most.
class Concretizer {
 public:
  Concretizer(const Catalog& catalog, const config::Configuration& configuration);

  /// How many nodes of the package, the virtual or the language one graph may have.
  int most_nodes(const Package& package) const;
  /// Whether a package that is only built with gets a unification set of its own.
  bool builds_apart(const Package& package) const;
  /// Whether the packages that link or run together may have different compilers.
  bool mixes_compilers() const;
  /// Whether an external gets the default of each variant that its spec leaves out.
  bool completes_variants() const;

  /// A key that the formula does not follow, and that could undo a proof with these causes. It is
  /// null if there is none, and only then is the proof sound.
  const yaml::Node* key_that_may_undo(const std::vector<Cause>& causes) const;

 private:
  /// The count that one strategy gives.
  int most_nodes(const Package& package, std::string_view strategy) const;
  int max_dupes(std::string_view name) const;

  const Catalog& catalog_;
  const config::Configuration& configuration_;
  /// The values that `duplicates:strategy` may have.
  std::vector<std::string_view> strategies_;
  /// The first key that could change any solve; null if there is none.
  const yaml::Node* unknown_key_ = nullptr;
};

}  // namespace spacklint::solve
