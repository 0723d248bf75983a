#include "driver/read_ahead.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "driver/check.h"
#include "lint/repo/loader.h"

namespace spacklint::test {
namespace {

class ReadingAhead : public testing::Test {
 protected:
  ReadingAhead() { files.write("/r/repo.yaml", "repo:\n  namespace: site\n"); }

  static std::string path_of(std::string_view name) {
    return fmt::format("/r/packages/{}/package.py", name);
  }
  void add(std::string_view name, std::string_view body) {
    files.write(path_of(name),
                fmt::format("from spack.package import *\nclass {}(Package):\n    {}\n",
                            class_name_of(name), body));
  }
  std::vector<Finding> check() {
    return check_targets(workspace, workspace.find_targets({"/r"}),
                         {.enabled = {"unknown-variant"}})
        .findings;
  }

  MemoryTree files;
  Workspace workspace{files, {}};
};

TEST_F(ReadingAhead, KeepsOnlyDependenciesAndProviders) {
  add("app", "depends_on('lib')");
  add("lib", "pass");
  add("lone", "pass");
  add("maker", "provides('blas')");
  EXPECT_TRUE(check().empty());
  for (const char* name : {"lib", "maker"})
    EXPECT_TRUE(workspace.loader().is_loaded(path_of(name))) << name;
  for (const char* name : {"app", "lone"})
    EXPECT_FALSE(workspace.loader().is_loaded(path_of(name))) << name;
}

TEST_F(ReadingAhead, ARecipeThatWasDroppedIsLoadedAgainForALaterOne) {
  // It is the larger, and so is checked first.
  add("lib", "variant('shared', default=True, description='" + std::string(200, 'x') + "')");
  add("user", "for name in ['lib']: depends_on(name + '+shared+sharde')");
  EXPECT_THAT(check(), testing::ElementsAre(
                           testing::Field(&Finding::message, "lib has no variant 'sharde'")));
}

TEST_F(ReadingAhead, TheBatchWithTheLargestRecipeGoesFirst) {
  add("a", "pass");
  add("b", "pass  # " + std::string(200, 'x'));
  add("c", "pass  # " + std::string(100, 'x'));
  const std::vector<RecipeRef> targets = workspace.find_targets({"/r"});
  const Batch all = targets;
  EXPECT_THAT(ReadAhead(workspace, targets, {})
                  .read(std::array{all.subspan(0, 1), all.subspan(1, 1), all.subspan(2, 1)}, {}),
              testing::ElementsAre(1, 2, 0));
}

TEST_F(ReadingAhead, AFolderWithoutARecipeIsNoPackage) {
  add("lib", "pass");
  files.write("/r/packages/empty/notes.txt", "");
  const std::vector<RecipeRef> targets = workspace.find_targets({"/r"});
  ReadAhead ahead(workspace, targets, {});
  ahead.read(std::array{Batch(targets)}, {});
  EXPECT_TRUE(workspace.index_at("/r").has_recipe("lib"));
  EXPECT_FALSE(workspace.index_at("/r").has_recipe("empty"));
}

}  // namespace
}  // namespace spacklint::test
