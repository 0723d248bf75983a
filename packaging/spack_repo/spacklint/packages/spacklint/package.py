# SPDX-License-Identifier: (Apache-2.0 OR MIT)

from pathlib import Path

from spack_repo.builtin.build_systems.cmake import CMakePackage

from spack.package import *


class Spacklint(CMakePackage):
    """Linter and audit toolchain for Spack recipes."""

    # The clone that holds this recipe.
    git = Path(__file__).resolve().parents[5].as_uri()

    license("Apache-2.0 OR MIT")

    version("main", branch="main")

    depends_on("c", type="build")
    depends_on("cxx", type="build")

    depends_on("cmake@3.22:", type="build")
    depends_on("pkgconfig", type="build")
    # Gets tree-sitter's Python grammar, which Spack does not package, pinned by hash.
    depends_on("npm", type="build")
    depends_on("cli11@2.1:", type="build")
    depends_on("dtl@1.20:", type="build")
    depends_on("nlohmann-json@3.11:", type="build")
    depends_on("utf8cpp@3.2:", type="build")

    depends_on("cadical@1.5:")
    depends_on("curl")
    depends_on("elfutils", when="platform=linux")
    depends_on("libarchive")
    depends_on("fmt@9:")
    depends_on("mimalloc@2.0.9:")
    depends_on("openssl@3:")
    depends_on("pcre2")
    depends_on("simdjson@3:")
    depends_on("tomlplusplus@3.3:")
    depends_on("libyaml@0.2.5:")

    depends_on("git", type="run")

    conflicts("%gcc@:11", msg="spacklint needs the C++20 library of GCC 12")
    requires("platform=linux")

    def setup_build_environment(self, env: EnvironmentModifications) -> None:
        env.set("npm_config_cache", join_path(self.stage.path, "npm-cache"))
