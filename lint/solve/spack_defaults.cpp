#include "lint/solve/spack_defaults.h"

#include "lint/api/packages.h"

namespace spacklint::solve {

SolverRules::SolverRules(const api::Target& target)
    : sees_only_direct((target.releases & api::since("0.21")) != 0),
      refuses_deprecated(sees_only_direct),
      compilers_are_packages((target.releases & api::kSince1) != 0) {}

bool SolverRules::allows_two_nodes(std::string_view package) const {
  // Second nodes came in the release that narrowed `^`, and were for every build tool until 1.0.
  if (!compilers_are_packages) return sees_only_direct;
  return api::is_listed_as("duplicates", package);
}

bool is_unbuildable(std::string_view package) { return api::is_listed_as("unbuildable", package); }

}  // namespace spacklint::solve
