from spack_repo.builtin.build_systems.generic import Package

from spack.package import *


class GccRuntime(Package):
    """Spack adds this to every compiled package. The toys need nothing from it."""

    has_code = False
    tags = ["runtime"]

    version("1.0")

    def install(self, spec, prefix):
        touch(prefix.placeholder)
