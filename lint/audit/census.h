#pragma once

#include <deque>
#include <vector>

#include "lint/audit/claim.h"
#include "lint/solve/defects.h"

namespace spacklint::audit {

/// From the best to the worst.
enum class Verdict : std::uint8_t { Possible, Undecided, NeedsDeprecated, Impossible };

/// A claim that is not plainly possible.
struct Failure {
  const Package* package;
  Claim claim;
  Verdict verdict;
  /// Set if Spack gives up before it solves.
  const solve::Defect* defect = nullptr;
};

/// What the recipes allow of each claim of some packages.
class Census {
 public:
  /// Takes from the catalog's store the verdicts that still hold, and solves for the others. The
  /// result is the same for any number of `jobs`.
  Census(const solve::Catalog& catalog, const std::vector<std::string>& names, unsigned jobs);

  /// In the order of the packages, and then of their claims. If a package fails as a whole, only
  /// those of its other claims that fare worse are listed.
  const std::vector<Failure>& failures() const { return failures_; }
  std::size_t claim_count() const { return claim_count_; }

 private:
  std::vector<solve::Defect> defects_;
  std::vector<Failure> failures_;
  std::size_t claim_count_ = 0;
};

/// The packages of these names that have a recipe, loaded on up to `jobs` threads.
std::vector<const Package*> load(const solve::Catalog& catalog,
                                 const std::vector<std::string>& names, unsigned jobs);

/// What a search of the graph assumes to ask whether its root is possible.
solve::Conjunction root_assumptions(const solve::Graph& graph, bool allows_deprecated);

}  // namespace spacklint::audit
