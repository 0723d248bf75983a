from spack_repo.builtin.build_systems.generic import Package

from spack.package import *


class Cmake(Package):
    """A build tool that Spack 0.23's own build systems depend on."""

    has_code = False

    version("4.0")
    depends_on("c", type="build")

    def setup_dependent_package(self, module, dependent_spec):
        module.cmake = Executable(self.spec.prefix.bin.cmake)
        module.ctest = Executable(self.spec.prefix.bin.ctest)
