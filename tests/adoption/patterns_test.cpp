#include <gmock/gmock.h>

#include "lint/base/regex.h"
#include "lint/base/strings.h"
#include "lint/config/config_file.h"
#include "lint/config/schema.h"
#include "lint/repo/layout.h"
#include "lint/yaml/document.h"
#include "tests/support/git_scratch.h"

namespace spacklint::test {
namespace {

/// The name of each YAML file that a search reads.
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

TEST(Patterns, TheHookMatchesAllThatCheckReads) {
  const SourceFile file("", source_text(".pre-commit-hooks.yaml"));
  const yaml::Document document(file);
  const auto& hooks = document.root().items;
  const auto hook = std::ranges::find_if(
      hooks, [](const yaml::Node* each) { return (*each)["id"].text.value == "spacklint-files"; });
  ASSERT_NE(hook, hooks.end());
  const Regex pattern((**hook)["files"].text.value);
  for (const std::string& name : all_names()) {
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

TEST(Patterns, OtherToolsFilesOfThoseNamesDoNotFailTheHook) {
  const GitScratch work;
  std::vector<std::string> command = {SPACKLINT_BINARY, "check", "--no-cache", "tool/package.py"};
  work.write("tool/package.py", "def build():\n    return 1\n");
  for (const std::string& name : yaml_names()) {
    if (name == kRepositoryIndex) continue;
    work.write("tool/" + name, "colour: green\n");
    command.push_back("tool/" + name);
  }
  const Outcome outcome = work.run(command);
  EXPECT_EQ(outcome.status, 0) << outcome.out << outcome.err;
}

}  // namespace
}  // namespace spacklint::test
