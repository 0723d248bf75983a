#include <filesystem>
#include <random>

#include "lint/base/strings.h"
#include "tests/cli/check_test.h"

namespace spacklint::test {
namespace {

namespace fs = std::filesystem;
using SavedForms = CheckCommand;

/// `text` as some editor might save it. The bits of `form` choose how.
std::string saved_as(std::string text, unsigned form) {
  if ((form & 1U) != 0) text = replace_all(text, "A package.", "Une bibliothèque, 図書館.");
  if ((form & 2U) != 0) text = replace_all(text, "    ", "\t");
  if ((form & 4U) != 0) text.pop_back();
  if ((form & 8U) != 0) text = replace_all(text, "\n", "\r\n");
  if ((form & 16U) != 0) text.insert(0, kByteOrderMark);
  return text;
}

TEST_F(SavedForms, GiveTheSameFindingAndAFixThatKeepsTheForm) {
  scratch.write(kRecipe, recipe_with_typo());
  const auto clean = findings().at(0);
  for (unsigned form = 1; form < 32; ++form) {
    scratch.write("site/repo.yaml", saved_as("repo:\n  namespace: site\n", form));
    scratch.write("spacklint.toml", saved_as("# A package.\nignore = [\"logic\"]\n", form));
    scratch.write(kRecipe, saved_as(recipe_with_typo(), form));
    const auto found = findings();
    ASSERT_EQ(found.size(), 1U) << form;
    for (const char* key : {"line", "message", "fingerprint"})
      EXPECT_EQ(found[0][key], clean[key]) << form;
    EXPECT_EQ(check({"--fix", "--unsafe-fixes"}).status, 0);
    EXPECT_EQ(scratch.read(kRecipe), saved_as(recipe_with("conflicts(\"+shared\")"), form));
  }
}

TEST_F(SavedForms, RandomTyposAreMendedToTheByteAndOnlyOnce) {
  std::mt19937 random(7);
  const std::vector<std::string> uses = {
      "conflicts('@1 +@@')", "conflicts(\"@1\", when=r'+@@')  # @1",
      "conflicts('@1 '\n        '+@@')", "conflicts(f'@{1} +@@')", "conflicts('''+@@''')"};
  for (int round = 0; round < 20; ++round) {
    std::string right;
    std::string wrong;
    for (unsigned count = random() % 4 + 1; count > 0; --count) {
      const std::string use = uses[random() % uses.size()] + "\n    ";
      std::string typo = "shared";
      const std::size_t at = random() % 5;
      std::swap(typo[at], typo[at + 1]);
      right += replace_all(use, "@@", "shared");
      wrong += replace_all(use, "@@", typo);
    }
    const unsigned form = random() % 32;
    scratch.write(kRecipe, saved_as(recipe_with(wrong), form));
    for (int run = 0; run < 2; ++run) {
      check({"--fix", "--unsafe-fixes"});
      ASSERT_EQ(scratch.read(kRecipe), saved_as(recipe_with(right), form)) << wrong;
    }
  }
}

TEST_F(SavedForms, FixesNeedTheirFlagAndKeepTheMode) {
  scratch.write(kRecipe, recipe_with_typo());
  fs::permissions(scratch.path(kRecipe), fs::perms::owner_all);
  check({"--fix"});
  EXPECT_THAT(check({"--diff", "--unsafe-fixes"}).out,
              testing::HasSubstr("+    conflicts(\"+shared\")"));
  EXPECT_EQ(scratch.read(kRecipe), recipe_with_typo());
  check({"--fix", "--unsafe-fixes"});
  EXPECT_NE(scratch.read(kRecipe), recipe_with_typo());
  EXPECT_EQ(fs::status(scratch.path(kRecipe)).permissions(), fs::perms::owner_all);
}

TEST_F(SavedForms, ColumnsCountCodePointsInAnyLocaleAndFolder) {
  scratch.write("my recipes é/package.py", recipe_with("note = 'ééé'; conflicts('+gone')"));
  for (const char* locale : {"LC_ALL=C", "LC_ALL=tr_TR.ISO-8859-9"}) {
    EXPECT_THAT(scratch
                    .run({"env", locale, SPACKLINT_BINARY, "check", "--ignore=not-checked",
                          "--output-format", "concise", "my recipes é"})
                    .out,
                testing::StartsWith("my recipes é/package.py:8:31:"));
  }
}

TEST_F(SavedForms, AFileThatIsNotUtf8IsCalledSo) {
  for (const std::string& text : {std::string("# caf\xE9\n"), std::string("\xFF\xFE#\0\n\0", 6)}) {
    scratch.write(kRecipe, text);
    EXPECT_THAT(check().out, testing::HasSubstr("not UTF-8"));
    for (const char* file : {"spacklint.toml", "site/repo.yaml"}) {
      const std::string before = scratch.read(file);
      scratch.write(file, text + before);
      EXPECT_THAT(check().err, testing::HasSubstr("not UTF-8")) << file;
      scratch.write(file, before);
    }
  }
}

}  // namespace
}  // namespace spacklint::test
