#include "lint/solve/spack_defaults.h"

#include "lint/api/packages.h"

namespace spacklint::solve {
namespace {

bool may_be_1_2(const api::Target& target, const Index& index) {
  if ((target.releases & api::since("1.2")) == 0) return false;
  // The builtin repository gained cuda-lang for Spack 1.2, so a repository without it belongs to an
  // older Spack.
  return target.failing(api::before("1.2")) != 0 || !index.is_complete() ||
         index.is_virtual("cuda-lang");
}

}  // namespace

bool is_at_least_0_21(const api::Target& target, const Index& index) {
  // The builtin repository gained gcc-runtime just after Spack 0.21, so a repository with it
  // belongs to a later Spack.
  return target.failing(api::before("0.21")) != 0 ||
         (!target.is_stated && index.has_recipe("gcc-runtime"));
}

SolverRules::SolverRules(const api::Target& target, const Index& index)
    : sees_only_direct(is_at_least_0_21(target, index)),
      refuses_deprecated(sees_only_direct),
      has_duplicates((target.releases & api::since("0.21")) != 0),
      compilers_are_packages((target.releases & api::kSince1) != 0),
      has_newest_defaults(may_be_1_2(target, index)) {}

bool SolverRules::allows_two_nodes(std::string_view package) const {
  // Until 1.0, every build tool could have a second node.
  if (!compilers_are_packages) return has_duplicates;
  return api::is_listed_as("duplicates", package) &&
         (has_newest_defaults || !api::is_listed_as("new-default", package));
}

bool SolverRules::may_build(std::string_view package) const {
  return !compilers_are_packages || !is_unbuildable(package) ||
         (!has_newest_defaults && api::is_listed_as("new-default", package));
}

bool is_unbuildable(std::string_view package) { return api::is_listed_as("unbuildable", package); }

}  // namespace spacklint::solve
