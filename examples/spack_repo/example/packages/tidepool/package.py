from spack_repo.builtin.build_systems.cmake import CMakePackage

from spack.package import *


class Tidepool(CMakePackage):
    """A made-up memory pool, with nothing wrong."""

    homepage = "https://tidepool.test"
    url = "https://tidepool.test/tidepool-3.0.tar.gz"

    version("3.0", sha256="9b7d5f3a1c0e2d4f6b8a0c2e4d6f8b1a3c5e7d9f0b2a4c6e8d0f1b3a5c7e9d2f")
    version("2.4", sha256="1a3c5e7b9d0f2e4a6c8b0d1f3e5a7c9b2d4f6e8a0c1b3d5f7e9a2c4b6d8f0e3a")

    variant("shared", default=True, description="Build shared libraries")

    depends_on("c", type="build")

    def cmake_args(self):
        return [self.define_from_variant("BUILD_SHARED_LIBS", "shared")]
