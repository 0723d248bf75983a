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
  /// In the order of `claims_of`. The proof is for the first.
  std::vector<Claim> claims;
  /// Empty if it is undecided.
  solve::Proof proof;
  /// The other packages that fail because of it, wholly or in part.
  std::set<std::string> dependents{};

  /// Where it is reported: in which recipe, at which place, and for which step of the proof.
  const PackageFacts* recipe = nullptr;
  Place place{};
  std::optional<std::size_t> step{};
  /// The place is a line that a change made, and the claims were possible before.
  bool is_by_change = false;

  bool is_cycle() const;
  /// Reports it at that step, which has to be about a line of `owner`'s own file.
  void point_at(const PackageFacts& owner, std::size_t number);
};

/// Whether the step is about a line in the recipe's own file.
bool is_own_step(const PackageFacts& recipe, const solve::Step& step);

/// Joins faults of one kind that are reported at one place.
std::vector<Fault> merge_by_place(std::vector<Fault> faults);

}  // namespace spacklint::audit
