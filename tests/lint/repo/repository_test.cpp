#include "lint/repo/repository.h"

#include <gtest/gtest.h>

#include "lint/base/strings.h"

namespace spacklint {
namespace {

/// A FileTree that ignores the case of paths, as macOS does.
class CaselessTree final : public FileTree {
 public:
  explicit CaselessTree(const FileTree& below) : below_(below) {}

  FileKind kind(const std::string& path) const override { return below_.kind(to_lower(path)); }
  std::vector<DirectoryEntry> list(const std::string& directory) const override {
    return below_.list(to_lower(directory));
  }
  std::string read(const std::string& path, const std::string& boundary) const override {
    return below_.read(to_lower(path), boundary);
  }

 private:
  const FileTree& below_;
};

TEST(Repository, HasAPackageOnlyByTheExactNameOfItsFolder) {
  MemoryTree exact;
  exact.write("/r/repo.yaml", "repo:\n  namespace: site\n");
  for (const std::string folder : {"zlib", "zlib/old", ".hidden", "__pycache__"})
    exact.write("/r/packages/" + folder + "/package.py", "");
  const CaselessTree caseless(exact);
  for (const FileTree* files : std::initializer_list<const FileTree*>{&exact, &caseless}) {
    const Repository repository(*files, "/r");
    EXPECT_TRUE(repository.has_package("zlib"));
    for (const char* name : {"Zlib", "zlib/old", ".hidden", "__pycache__", ""})
      EXPECT_FALSE(repository.has_package(name)) << name;
  }
}

TEST(Repository, ARecipeInAMisnamedFolderMakesNoPackage) {
  MemoryTree files;
  files.write("/r/repo.yaml", "repo:\n  namespace: site\n  api: v2.0\n");
  const Repository repository(files, "/r");
  for (const std::string folder : {"py_six", "py-ply", "3proxy"}) {
    files.write("/r/packages/" + folder + "/package.py", "");
  }
  EXPECT_TRUE(repository.has_package("py-six"));
  for (const char* name : {"py_six", "py-ply", "3proxy"})
    EXPECT_FALSE(repository.has_package(name)) << name;
}

}  // namespace
}  // namespace spacklint
