from spack_repo.builtin.build_systems.generic import Package

from spack.package import *


class Gcc(Package):
    """The machine's compiler, which is only ever an external."""

    has_code = False
    tags = ["compiler"]
    compiler_languages = ["c"]
    implicit_rpath_libs = []
    verbose_flags = "-v"

    version("12")
    provides("c")

    @property
    def cc(self):
        return self.spec.extra_attributes["compilers"]["c"]
