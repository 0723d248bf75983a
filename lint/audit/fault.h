#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "lint/audit/census.h"

namespace spacklint::audit {

/// Failures of one package that have one cause, and that follow from no other fault.
struct Fault {
  const Package* package;
  Verdict verdict;
  /// The claims that fail, in the order of `claims_of`. The proof is for the first of them.
  std::vector<Claim> claims;
  /// Why the first claim fails. The proof is empty if the verdict is `Undecided`.
  solve::Proof proof;
  /// The other packages that fail because of this fault, wholly or in part.
  std::set<std::string> dependents{};

  /// The recipe in which the fault is reported.
  const PackageFacts* recipe = nullptr;
  /// The place at which the fault is reported.
  Place place{};
  /// The step of the proof for which the fault is reported.
  std::optional<std::size_t> step{};
  /// Whether the fault was introduced by the change that is being checked, so that its claims fared
  /// better before.
  bool is_by_change = false;

  bool is_cycle() const;
  /// Makes the fault be reported at the proof's step `number`, which must be about a line in the
  /// file of `owner`.
  void point_at(const PackageFacts& owner, std::size_t number);
};

/// Whether the step is about a line in the recipe's own file.
bool is_own_step(const PackageFacts& recipe, const solve::Step& step);

/// Merges the faults that have the same verdict and are reported at the same place. Cycles are kept
/// apart from other faults.
std::vector<Fault> merge_by_place(std::vector<Fault> faults);

}  // namespace spacklint::audit
