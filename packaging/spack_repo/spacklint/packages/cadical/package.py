# SPDX-License-Identifier: (Apache-2.0 OR MIT)

from spack_repo.builtin.build_systems.makefile import MakefilePackage

from spack.package import *


class Cadical(MakefilePackage):
    """A solver for the Boolean satisfiability problem, as a program and a library."""

    homepage = "https://github.com/arminbiere/cadical"
    git = "https://github.com/arminbiere/cadical.git"

    license("MIT")

    version("1.5.3", tag="rel-1.5.3", commit="84b44398e6346f387182a4ab0fe23ddffd7c8570")

    depends_on("cxx", type="build")

    build_directory = "build"
    build_targets = ["libcadical.a", "cadical"]

    def edit(self, spec, prefix):
        Executable("./configure")("-fPIC")

    def install(self, spec, prefix):
        mkdirp(prefix.bin, prefix.include, prefix.lib)
        install("build/cadical", prefix.bin)
        install("build/libcadical.a", prefix.lib)
        install("src/cadical.hpp", prefix.include)
