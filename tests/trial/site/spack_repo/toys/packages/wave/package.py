from spack_repo.builtin.build_systems.cmake import CMakePackage

from spack.package import *


class Wave(CMakePackage):
    """A CMake project that needs greet."""

    url = "@SERVER@/toy-2.0.tar.gz"

    version("2.0", sha256="@SHA256@")

    variant("old", default=False, description="Use a greet that cannot be fetched")
    variant("future", default=False, description="Use a greet that does not exist")
    variant("both", default=False, description="Use a greet that cannot be")

    depends_on("c", type="build")
    depends_on("greet")
    depends_on("greet@1.9", when="+old")
    depends_on("greet@3:", when="+future")
    depends_on("greet+loud+quiet", when="+both")

    requires("~old", when="+both", msg="an old greet is never both")
