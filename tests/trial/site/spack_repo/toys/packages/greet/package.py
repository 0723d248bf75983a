from spack_repo.builtin.build_systems.makefile import MakefilePackage

from spack.package import *


class Greet(MakefilePackage):
    """A Makefile project, with a version or variant for each way to fail."""

    url = "@SERVER@/toy-2.0.tar.gz"

    version("2.0", sha256="@SHA256@")
    version("1.9", sha256="@SHA256@")  # not on the server
    version("1.8", sha256="0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef")

    variant("loud", default=False, description="Shout")
    variant("quiet", default=False, description="Whisper")
    variant("stale", default=False, description="Apply a patch that does not fit")
    variant("typo", default=False, description="Apply a patch that breaks the code")
    variant("data", default=False, description="Fetch a resource that is gone")
    variant("raises", default=False, description="Fail in the recipe")
    variant("slow", default=False, description="Never finish")

    depends_on("c", type="build")

    conflicts("+loud", when="+quiet")

    patch("stale.patch", when="+stale")
    patch("typo.patch", when="+typo")

    resource(name="data", url="@SERVER@/data.tar.gz", sha256="f" * 64, when="+data")

    @run_before("build")
    def prepare(self):
        if self.spec.satisfies("+raises"):
            copy("no-such-file", "settings.h")
        if self.spec.satisfies("+slow"):
            Executable("make")("forever")

    def setup_build_environment(self, env):
        env.set("TOY_PREFIX", self.prefix)
