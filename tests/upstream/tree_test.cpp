#include <gmock/gmock.h>

#include <random>

#include "upstream/tree/files.h"

namespace spacklint::upstream {
namespace {

void add(TreeBuilder& builder, const std::string& path, const std::string& text) {
  builder.add_file(path, text.size(), [&] { return text; });
}

TEST(Tree, AnEmptyFolderAtTheTopKeepsTheOtherFromBeingTheRoot) {
  for (const auto& [folder, name] :
       {std::pair("out", "demo/a.c"), std::pair("demo/out", "a.c"), std::pair(".git", "a.c")}) {
    TreeBuilder builder({});
    builder.add_folder(folder);
    add(builder, "demo/a.c", "");
    EXPECT_THAT(std::move(builder).finish(true).names, testing::ElementsAre(name));
  }
}

TEST(Tree, AHardLinkKeepsItsTextWhenItsTwinIsPatched) {
  TreeBuilder builder({"a.c", "b.c"});
  add(builder, "a.c", "old");
  builder.add_twin("b.c", "a.c");
  const SourceTree tree = std::move(builder).finish(false);
  Files files(tree, false);
  files.write("a.c", "new");
  EXPECT_THAT(files.text("b.c"), testing::Pointee(std::string("old")));
}

TEST(Tree, SideFilesNearTheTopAreKeptInAnyOrder) {
  std::vector<std::string> paths = {"a/b/c/CMakeLists.txt", "requirements.txt"};
  for (int i = 0; i < 200; ++i) paths.push_back("demo/" + std::to_string(i) + ".py");
  const auto kept = [&](unsigned seed) {
    std::ranges::shuffle(paths, std::mt19937(seed));
    TreeBuilder builder({});
    for (const std::string& path : paths) add(builder, path, std::string(200'000, '#'));
    Paths names;
    const SourceTree tree = std::move(builder).finish(false);
    for (const auto& [path, text] : tree.texts) names.insert(path);
    return names;
  };
  const Paths first = kept(1);
  EXPECT_THAT(first, testing::IsSupersetOf({"a/b/c/CMakeLists.txt", "requirements.txt"}));
  EXPECT_LT(first.size(), 100);
  EXPECT_EQ(kept(2), first);
}

}  // namespace
}  // namespace spacklint::upstream
