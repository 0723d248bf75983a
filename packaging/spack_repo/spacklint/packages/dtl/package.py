# SPDX-License-Identifier: (Apache-2.0 OR MIT)

from spack_repo.builtin.build_systems.generic import Package

from spack.package import *


class Dtl(Package):
    """A C++ library of headers that finds the difference between two sequences."""

    homepage = "https://github.com/cubicdaiya/dtl"
    git = "https://github.com/cubicdaiya/dtl.git"

    license("BSD-3-Clause")

    version("1.21", tag="v1.21", commit="32567bb9ec704f09040fb1ed7431a3d967e3df03")

    def install(self, spec, prefix):
        install_tree("dtl", prefix.include.dtl)
