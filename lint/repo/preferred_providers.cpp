#include "lint/repo/preferred_providers.h"

#include "lint/base/strings.h"

namespace spacklint {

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

}  // namespace spacklint
