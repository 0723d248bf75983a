from spack_repo.builtin.build_systems.generic import Package

from spack.package import *


class Glibc(Package):
    """The machine's C library, which Spack detects."""

    has_code = False
    tags = ["runtime"]

    version("2")
    provides("libc")
