from spack.package import *


class MakefilePackage(PackageBase):
    build_system_class = "MakefilePackage"
    default_buildsystem = "makefile"
    build_system("makefile")


@register_builder("makefile")
class MakefileBuilder(BuilderWithDefaults):
    phases = ("build", "install")
    package_methods = ()
    package_attributes = ()

    def build(self, pkg, spec, prefix):
        Executable("make")()

    def install(self, pkg, spec, prefix):
        Executable("make")("install")

    def check(self):
        Executable("make")("check")

    @run_after("build")
    def check_if_asked(self):
        if self.pkg.run_tests:
            self.pkg.tester.phase_tests(self, "build", ["check"])
