#include "tests/support/demo_repository.h"

#include <fmt/format.h>

#include "lint/base/strings.h"
#include "lint/recipe/module.h"
#include "lint/source/path.h"

namespace spacklint::test {
namespace {

constexpr std::string_view kPackages = "/spack_repo/builtin/packages/";

std::string url_line(std::string_view package) {
  return fmt::format("url = \"https://demo.test/{}-1.0.tar.gz\"\n", package);
}

}  // namespace

std::string version_line(std::string_view version) {
  return fmt::format("version(\"{}\", sha256=\"{:064x}\")\n", version, stable_hash(version));
}

DemoRepository::DemoRepository() {
  files_.write("/spack_repo/builtin/repo.yaml", "repo:\n  namespace: builtin\n  api: v2.2\n");
  add("zlib", url_line("zlib") + version_line("1.3") + version_line("1.2") + R"(
variant("shared", default=True, description="Shared")
variant("optimize", default=True, when="@1.3:", description="Optimised")
variant("cxxstd", default="14", values=("14", "17"), description="Standard"))");
  add("python",
      url_line("python") + version_line("3.12") + version_line("3.7") + R"(depends_on("zlib"))");
  add("mpich", url_line("mpich") + version_line("4.1") + R"(
variant("cuda", default=False, description="CUDA")
provides("mpi"))");
  for (const char* tool : {"cmake", "gmake", "gnuconfig"})
    add(tool, url_line(tool) + version_line("3.30"), "Package");
  add("openmpi", url_line("openmpi") + version_line("5.0") + R"(provides("mpi"))");
  for (const char* compiler : {"gcc", "llvm", "intel-oneapi-compilers"}) {
    add(compiler, url_line(compiler) + version_line("14.1") + R"(
provides("c", "cxx", "fortran")
depends_on("c", type="build"))");
  }
}

std::string DemoRepository::path_of(std::string_view package) {
  return fmt::format("{}{}/package.py", kPackages, replace_all(package, "-", "_"));
}

void DemoRepository::write(std::string_view path, std::string text) {
  workspace_.reset();
  files_.write(absolute_path(std::string(kPackages).append(path)), std::move(text));
}

void DemoRepository::add(std::string_view package, std::string_view body, std::string_view bases,
                         std::string_view top) {
  write(path_of(package).substr(kPackages.size()),
        fmt::format(R"(from spack_repo.builtin.build_systems.autotools import AutotoolsPackage
from spack_repo.builtin.build_systems.cmake import CMakePackage
from spack_repo.builtin.build_systems.cuda import CudaPackage
from spack_repo.builtin.build_systems.generic import Package
from spack_repo.builtin.build_systems.makefile import MakefilePackage
from spack.package import *
{}

class {}({}):
    """A package."""
    {}
)",
                    top, class_name_of(package), bases, replace_all(trim(body), "\n", "\n    ")));
}

void DemoRepository::add_demo(std::string_view body, std::string_view bases, std::string_view top) {
  add("demo",
      url_line("demo") + version_line("2.0") + version_line("1.0") +
          "depends_on(\"c\", type=\"build\")\n" + std::string(trim(body)),
      bases, top);
}

Workspace& DemoRepository::workspace() {
  if (workspace_ == nullptr)
    workspace_ =
        std::make_unique<Workspace>(files_, WorkspacePlan{.spack_version = api::kNewestRelease});
  return *workspace_;
}

RecipeRef DemoRepository::target(std::string_view package) {
  return workspace().find_targets({path_of(package)}).front();
}

}  // namespace spacklint::test
