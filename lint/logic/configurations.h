#pragma once

#include <map>
#include <optional>
#include <span>
#include <vector>

#include "lint/solve/neighbourhood.h"

namespace spacklint {

/// What a package's recipe, and those of its direct dependencies, allow. A variant or a value that
/// it does not declare is taken as possible.
class Configurations {
 public:
  /// Specs that are to hold at once.
  using Specs = std::span<const Spec* const>;

  Configurations(const PackageFacts& recipe, const Index& index) : recipe_(recipe), index_(index) {}

  /// Says what will be asked about. Each question with a new spec costs a new formula.
  void expect(Specs specs);

  /// False is a proof. True says only that these recipes do not rule it out.
  bool allows(Specs specs);
  /// A minimal set of directives that rule it out, even at versions that no recipe declares. Empty
  /// if there is none.
  std::vector<const Directive*> clash_of(Specs specs);

 private:
  solve::Conjunction goal_of(Specs specs);

  const PackageFacts& recipe_;
  const Index& index_;
  /// In the order in which they came, so that the formula is the same in every run.
  std::vector<const Spec*> expected_;
  std::map<const Spec*, solve::Conjunction> literals_;
  std::optional<solve::Neighbourhood> near_;
};

}  // namespace spacklint
