#include "lint/repo/affected.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "lint/repo/text_search.h"

namespace spacklint {
namespace {

using testing::ElementsAre;

class AffectedTest : public testing::Test {
 protected:
  static std::string recipe(std::string_view name, std::string_view body) {
    return fmt::format("from spack.package import *\nclass {}(Package):\n    {}\n", name, body);
  }

  AffectedTest() {
    before.write("/r/repo.yaml", "repo: {namespace: builtin, api: v2.0}");
    before.write("/r/build_systems/make.py", "depends_on('tool')");
    before.write("/r/packages/tool/package.py", recipe("Tool", "version('1')"));
    before.write("/r/packages/lib/package.py", recipe("Lib", "version('1'); variant('x')"));
    before.write("/r/packages/app/package.py", recipe("App", "depends_on('lib+x')"));
    before.write("/r/packages/far/package.py", recipe("Far", "depends_on('app')  # not lib"));
    before.write("/r/packages/user/package.py", recipe("User", "depends_on('mpi')"));
    before.write("/r/packages/base/package.py", recipe("Base", "provides('mpi')"));
    before.write("/r/packages/heir/package.py",
                 "from ..base.package import Base\nclass Heir(Base): patch('../lib/a.patch')");
  }

  std::vector<std::string> affected_by(const std::string& path, std::string text) const {
    MemoryTree after(&before);
    after.write(path, std::move(text));
    Workspace now(after, {});
    std::vector<std::string> names;
    for (const RecipeRef& target :
         affected_targets(now.find_targets({"/r"}), now, Workspace(before, {}), {path})) {
      names.push_back(target.name);
    }
    return names;
  }

  std::vector<std::string> affected_by_lib(std::string_view body) const {
    return affected_by("/r/packages/lib/package.py", recipe("Lib", body));
  }

  MemoryTree before;
};

TEST_F(AffectedTest, DependentsCountWhenWhatTheySeeChanges) {
  for (const char* body :
       {"version('1')", "version('2'); variant('x')", "version('1'); variant('x', when='@2:')",
        "version('1'); variant('x', values=('a', 'b'), default='a')",
        "version('1'); variant('x'); conflicts('+x')", "version('1'); variant('x'); requires('~x')",
        "version('1'); variant('x'); depends_on('tool')", "version('1'); variant('x'"}) {
    EXPECT_THAT(affected_by_lib(body), ElementsAre("app", "lib")) << body;
  }
}

TEST_F(AffectedTest, ANewVersionOrMethodLeavesDependentsAlone) {
  EXPECT_THAT(affected_by_lib("variant('x'); version('2'); version('1')\n    def f(self): pass"),
              ElementsAre("lib"));
}

TEST_F(AffectedTest, ImportsCountBothWaysAndSoDoVirtuals) {
  EXPECT_THAT(affected_by("/r/packages/base/package.py", recipe("Base", "pass")),
              ElementsAre("base", "heir", "user"));
  EXPECT_THAT(affected_by("/r/packages/heir/notes.txt", ""), ElementsAre("base", "heir"));
}

TEST_F(AffectedTest, APatchConcernsThoseThatBorrowIt) {
  EXPECT_THAT(affected_by("/r/packages/lib/a.patch", ""), ElementsAre("heir", "lib"));
}

TEST_F(AffectedTest, SharedCodeConcernsEveryone) {
  EXPECT_EQ(affected_by("/r/build_systems/make.py", "").size(), 7);
  EXPECT_EQ(affected_by("/r/packages/tool/package.py", recipe("Tool", "pass")).size(), 7);
  EXPECT_THAT(affected_by("/r/README.md", ""), ElementsAre());
}

TEST(MentionsPackage, FindsNamesInSpecsAndComputedOnes) {
  for (const char* text :
       {R"(depends_on("py-lib-x@2"))", R"(when='+a ^py-lib-x')", R"("^[virtuals=v] py-lib-x")",
        R"(f"py-lib-{name}")", R"("py-%s" % name)", R"("py-" + name)", R"("a py-lib-x".split())"}) {
    EXPECT_TRUE(mentions_package(text, "py-lib-x")) << text;
  }
  for (const char* text : {R"("py-lib-xy")", R"("py-lib")", R"("a"  # py-lib-x)",
                           R"("https://a.test/py-lib-x")", R"("+py-lib-x")", "py-", ""}) {
    EXPECT_FALSE(mentions_package(text, "py-lib-x")) << text;
  }
}

}  // namespace
}  // namespace spacklint
