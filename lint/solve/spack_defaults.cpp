#include "lint/solve/spack_defaults.h"

#include "lint/api/packages.h"

namespace spacklint::solve {

SolverRules::SolverRules(const api::Target& target)
    : sees_only_direct(target.failing(api::before("0.21")) != 0),
      refuses_deprecated(sees_only_direct),
      has_duplicates((target.releases & api::since("0.21")) != 0),
      compilers_are_packages((target.releases & api::kSince1) != 0) {}

bool SolverRules::allows_two_nodes(std::string_view package) const {
  // Until 1.0, every build tool could have a second node.
  if (!compilers_are_packages) return has_duplicates;
  return api::is_listed_as("duplicates", package);
}

bool is_unbuildable(std::string_view package) { return api::is_listed_as("unbuildable", package); }

}  // namespace spacklint::solve
