#include <gmock/gmock.h>

#include "lint/base/regex.h"
#include "lint/base/strings.h"
#include "lint/config/config_file.h"
#include "lint/config/schema.h"
#include "lint/repo/layout.h"
#include "lint/yaml/document.h"

namespace spacklint::test {
namespace {

/// The names of the YAML files that spacklint reads when it searches a folder.
std::vector<std::string> yaml_names() {
  std::vector<std::string> names = {"spack.yaml", "repo.yaml", std::string(kRepositoryIndex)};
  for (const std::string_view section : config::section_names())
    names.push_back(std::string(section) + ".yaml");
  return names;
}

std::vector<std::string> all_names() {
  std::vector<std::string> names = yaml_names();
  names.insert(names.end(), {"package.py", "spack.lock"});
  return names;
}

std::string source_text(const std::string& name) {
  return read_regular_file(SPACKLINT_SOURCE_DIR "/" + name, limits::kFileBytes);
}

/// The value of `key` for the pre-commit hook `spacklint-files`, which is given file names.
std::string hook_setting(std::string_view key) {
  const SourceFile file("", source_text(".pre-commit-hooks.yaml"));
  const yaml::Document document(file);
  for (const yaml::Node* hook : document.root().items) {
    if ((*hook)["id"].text.value == "spacklint-files") return std::string((*hook)[key].text.value);
  }
  return "";
}

TEST(Patterns, TheHookMatchesAllThatCheckReads) {
  const Regex pattern(hook_setting("files"));
  EXPECT_TRUE(pattern.search("site/packages/demo/package.py"));
  EXPECT_FALSE(pattern.search("tool/package.py"));
  for (const std::string& name : all_names()) {
    if (name == "package.py") continue;
    EXPECT_TRUE(pattern.search(name)) << name;
    EXPECT_TRUE(pattern.search("site/folder/" + name)) << name;
    EXPECT_FALSE(pattern.search("site/my-" + name)) << name;
  }
}

TEST(Patterns, TheEditorMatchesAllThatCheckReads) {
  const std::string text = source_text("editors/vscode/src/extension.ts");
  std::vector<std::string> names;
  for (const Regex::Groups& glob : Regex(R"re("\*\*/\{?([^"}]*)\}?([^"]*)")re").search_all(text)) {
    for (const std::string_view stem : split(glob[1], ','))
      names.push_back(std::string(stem).append(glob[2]));
  }
  EXPECT_THAT(names, testing::UnorderedElementsAreArray(all_names()));
}

TEST(Patterns, TheHookEntersNoHiddenFolder) {
  const Regex excluded(hook_setting("exclude"));
  EXPECT_TRUE(excluded.search(".github/workflows/ci.yaml"));
  EXPECT_FALSE(excluded.search("site.d/v1.0/ci.yaml"));
}

}  // namespace
}  // namespace spacklint::test
