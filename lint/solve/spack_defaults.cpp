#include "lint/solve/spack_defaults.h"

#include "lint/api/packages.h"

namespace spacklint::solve {

bool is_at_least_0_21(const api::Target& target, const Index& index) {
  // The builtin repository gained gcc-runtime just after that release.
  return target.failing(api::before("0.21")) != 0 ||
         (!target.is_stated && index.has_recipe("gcc-runtime"));
}

SolverRules::SolverRules(const api::Target& target, const Index& index)
    : sees_only_direct(is_at_least_0_21(target, index)),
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
