#include "lint/solve/spack_defaults.h"

#include "lint/base/strings.h"

namespace spacklint::solve {

SolverRules::SolverRules(const api::Target& target)
    : sees_only_direct((target.releases & api::since("0.21")) != 0),
      refuses_deprecated(sees_only_direct),
      compilers_are_packages((target.releases & api::kSince1) != 0) {}

bool SolverRules::allows_two_nodes(std::string_view package) const {
  // Second nodes came in the release that narrowed `^`, and were for every build tool until 1.0.
  if (!compilers_are_packages) return sees_only_direct;
  return is_one_of(package, {"cmake", "gcc", "gmake", "llvm", "py-cython", "py-flit-core", "py-pip",
                             "py-setuptools", "py-versioneer", "py-wheel", "python", "python-venv",
                             "xcb-proto"});
}

bool is_unbuildable(std::string_view package) {
  return is_one_of(package, {"cce", "cray-fftw", "cray-libsci", "cray-mpich", "cray-mvapich2",
                             "cray-pmi", "egl", "essl", "fj", "fujitsu-mpi", "fujitsu-ssl2",
                             "glibc", "hpcx-mpi", "mpt", "musl", "spectrum-mpi", "xl"});
}

}  // namespace spacklint::solve
