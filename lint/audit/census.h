#pragma once

#include <deque>
#include <vector>

#include "lint/audit/claim.h"
#include "lint/solve/defects.h"

namespace spacklint::audit {

/// The solver's result for one claim, ordered from the best to the worst.
enum class Verdict : std::uint8_t { Possible, Undecided, NeedsDeprecated, Impossible };

/// A claim whose verdict is anything other than `Possible`.
struct Failure {
  const Package* package;
  Claim claim;
  Verdict verdict;
  /// The defective recipe that makes Spack give up before it solves, or null if there is none.
  const solve::Defect* defect = nullptr;
};

/// The solver's verdicts on all claims of some packages: each package as a whole, each version and
/// each variant value.
class Census {
 public:
  /// Takes from the catalog's store the verdicts that still hold, and solves for the others. The
  /// result is the same for any number of `jobs`.
  Census(const solve::Catalog& catalog, const std::vector<std::string>& names, unsigned jobs);

  /// The failures, ordered by package and then by claim. If a package fails as a whole, its other
  /// claims are listed only if their verdict is worse.
  const std::vector<Failure>& failures() const { return failures_; }
  std::size_t claim_count() const { return claim_count_; }

 private:
  std::vector<solve::Defect> defects_;
  std::vector<Failure> failures_;
  std::size_t claim_count_ = 0;
};

/// Loads the named packages on up to `jobs` threads, and returns those that have a recipe.
std::vector<const Package*> load(const solve::Catalog& catalog,
                                 const std::vector<std::string>& names, unsigned jobs);

/// The assumption literals for a search that asks whether the graph's root can be concretized.
solve::Conjunction root_assumptions(const solve::Graph& graph, bool allows_deprecated);

}  // namespace spacklint::audit
