from spack_repo.builtin.build_systems.autotools import AutotoolsPackage

from spack.package import *


class Relay(AutotoolsPackage):
    """A made-up messaging library, with mistakes for spacklint to find."""

    homepage = "https://relay.test"
    url = "https://relay.test/relay-2.1.tar.gz"

    version("2.1", sha256="5d1f0c7e9a3b4c6d8e0f2a4b6c8d0e1f3a5b7c9d1e2f4a6b8c0d2e4f6a8b0c1d")
    version("1.9", md5="3c5e7a9b1d2f4e6a8c0b2d4f6e8a0c1b")

    variant("parameter_checking", default=False, description="Check arguments at run time")

    depends_on("c", type="build")
    depends_on("tidepool@3:", when="@2:")
    depends_on("tidepool@:2", when="@:2.1")

    def configure_args(self):
        if self.spec.satisfies("+paramter_checking"):
            return ["--enable-params-check"]
        return ["--disable-params-check"]
