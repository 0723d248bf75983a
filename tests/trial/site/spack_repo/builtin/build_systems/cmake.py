from spack.package import *


class CMakePackage(PackageBase):
    build_system_class = "CMakePackage"
    default_buildsystem = "cmake"
    build_system("cmake")


@register_builder("cmake")
class CMakeBuilder(BuilderWithDefaults):
    phases = ("cmake", "install")
    package_methods = ("cmake_args",)
    package_attributes = ()

    def cmake_args(self):
        return []

    def cmake(self, pkg, spec, prefix):
        Executable("cmake")("-B", "out", f"-DCMAKE_INSTALL_PREFIX={prefix}", *self.cmake_args())

    def install(self, pkg, spec, prefix):
        Executable("cmake")("--build", "out", "--target", "install")
