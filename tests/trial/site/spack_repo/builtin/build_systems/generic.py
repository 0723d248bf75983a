from spack.package import *


class Package(PackageBase):
    build_system_class = "Package"
    default_buildsystem = "generic"
    build_system("generic")


@register_builder("generic")
class GenericBuilder(BuilderWithDefaults):
    phases = ("install",)
    package_methods = ()
    package_attributes = ("archive_files", "install_time_test_callbacks")
    install_time_test_callbacks = []
