#include "lint/repo/marks.h"

#include <gmock/gmock.h>

namespace spacklint {
namespace {

TEST(Marks, AnyUseOfProvidesInCodeIsMarked) {
  for (const char* code :
       {"provides('a')", "provides ('a')", "offer = provides\n", "map(provides, names)",
        "provides \\\n('a')", "from spack.package import provides as offer",
        "(provides if a else b)('c')", "sp.provides(name)"})
    EXPECT_NE(marks_of(code) & kMayProvide, 0) << code;
}

TEST(Marks, ASentenceIsNot) {
  EXPECT_EQ(marks_of("# It provides a module that it provides. Taken from ``spack_repo.builtin``."),
            0);
}

TEST(Marks, ImportsBeyondTheStandardBuildSystemsAreMarked) {
  EXPECT_EQ(marks_of("from spack_repo.builtin.build_systems.cmake import CMakePackage"), 0);
  EXPECT_EQ(marks_of("from .helper import Base"), kImportsNeighbour);
  for (const char* code :
       {"from spack_repo.site.build_systems.shore import Shore", "from ..a.package import A",
        "import spack.pkg.builtin.a", "from spack_repo.builtin.packages.a.package import A"})
    EXPECT_EQ(marks_of(code), kImportsFromAfar) << code;
}

TEST(Marks, ABrokenRecipeIsTakenAtItsWord) {
  EXPECT_THAT(
      seemingly_provided("provides('mpi@3', 'blas', when='+mpi')\nprovides(f'a-{b}')\ndef ("),
      testing::ElementsAre("mpi", "blas"));
}

}  // namespace
}  // namespace spacklint
