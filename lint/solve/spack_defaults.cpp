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

bool is_language(std::string_view name) { return is_one_of(name, {"c", "cxx", "fortran"}); }

bool is_unbuildable(std::string_view package) {
  return is_one_of(package, {"cce", "cray-fftw", "cray-libsci", "cray-mpich", "cray-mvapich2",
                             "cray-pmi", "egl", "essl", "fj", "fujitsu-mpi", "fujitsu-ssl2",
                             "glibc", "hpcx-mpi", "mpt", "musl", "spectrum-mpi", "xl"});
}

std::vector<std::string_view> preferred_providers(std::string_view name) {
  // Each entry is a virtual and its providers. Those for which the order of names does are left
  // out.
  constexpr std::string_view kEntries =
      "blas openblas, elf elfutils, fftw-api fftw, flame libflame, fuse libfuse, gl glx osmesa, "
      "glu mesa-glu, golang go, go-or-gccgo-bootstrap go-bootstrap, iconv libiconv, java openjdk, "
      "jpeg libjpeg-turbo, lapack openblas, libglx mesa, libllvm llvm, lua-lang lua, "
      "luajit lua-luajit-openresty, mariadb-client mariadb-c-client, mkl intel-oneapi-mkl, "
      "mpi openmpi mpich, mysql-client mysql, opencl pocl, pkgconfig pkgconf, qmake qt-base, "
      "scalapack netlib-scalapack, sycl hipsycl, tbb intel-tbb, unwind libunwind, "
      "uuid util-linux-uuid, xkbdata-api xkeyboard-config, xxd xxd-standalone, zlib-api zlib-ng";
  for (const std::string_view entry : split(kEntries, ',')) {
    const std::vector<std::string_view> words = split_words(entry);
    if (words[0] == name) return {words.begin() + 1, words.end()};
  }
  return {};
}

}  // namespace spacklint::solve
