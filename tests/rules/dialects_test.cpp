#include "tests/rules/rule_test.h"

namespace spacklint::test {
namespace {

class Dialects : public RuleTest {
 protected:
  /// Makes the repository one of API 1, with a recipe that begins with `import`.
  Strings lint_old(std::string_view import, std::string_view body) {
    repository.write("../repo.yaml", "repo:\n  namespace: builtin\n");
    repository.write(
        "demo/package.py",
        fmt::format("{}\n\nclass Demo(Package):\n    'A package.'\n    has_code = False\n    {}\n",
                    import, replace_all(body, "\n", "\n    ")));
    return reported();
  }
};

TEST_F(Dialects, TheFirstNamesOfDependencyTypes) {
  constexpr std::string_view kBody =
      "depends_on('zlib', type=nolink)\ndepends_on('python', type='alldeps')";
  EXPECT_EQ(lint_old("from spack import *", kBody), Strings{});
  EXPECT_EQ(lint_old("from spack.package import *", "depends_on('python', type='alldeps')"),
            Strings{"invalid-directive alldeps"});
}

TEST_F(Dialects, AProviderWasConstrainedOnConditionOfItself) {
  constexpr std::string_view kBody = "depends_on('mpi')\ndepends_on('mpich+cuda', when='^mpich')";
  EXPECT_EQ(lint(kBody), Strings{"self-referential-dependency mpich"});
  EXPECT_EQ(lint_old("from spack.package import *", kBody), Strings{});
}

TEST_F(Dialects, BaseClassesNeedAnImportOnceTheRepositoryHasThem) {
  repository.write("demo/package.py",
                   "from spack.package import *\n\nclass Demo(BundlePackage):\n    'A bundle.'\n");
  EXPECT_EQ(reported(), Strings{});
  repository.write("../build_systems/__init__.py", "");
  EXPECT_EQ(reported(), Strings{"undefined-name BundlePackage"});
}

}  // namespace
}  // namespace spacklint::test
