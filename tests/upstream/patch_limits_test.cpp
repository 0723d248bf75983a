#include <fmt/format.h>
#include <gmock/gmock.h>

#include "tests/upstream/large_inputs.h"
#include "upstream/patch/apply.h"

namespace spacklint::upstream {
namespace {

PatchOutcome::Kind outcome_of(const std::string& patch, const std::string& text) {
  const SourceTree tree = tree_with("file", text);
  Files files(tree, false);
  return apply_patch(parse_diff(patch).value(), {}, files).kind;
}

TEST(PatchLimits, ALineNumberFarFromTheFileTakesNoLongSearch) {
  const std::string hunks = "@@ -999999999 +1 @@\n-a\n+b\n@@ -1 +1 @@\n-a\n+b\n";
  EXPECT_EQ(outcome_of(times(500, "--- a/file\n+++ b/file\n" + hunks), times(1'000, "a\n")),
            PatchOutcome::Kind::Fails);
}

TEST(PatchLimits, CopiesOfALargeFileRunOutOfTheBudget) {
  std::string patch;
  for (int i = 0; i < 10'000; ++i)
    patch += fmt::format("diff --git a/file b/{}\ncopy from file\n", i);
  EXPECT_EQ(outcome_of(patch, std::string(16 << 20, 'a')), PatchOutcome::Kind::Unknown);
}

TEST(PatchLimits, AContextHunkWithoutAChangeRepeatsNoLine) {
  const std::string hunk = "***************\n*** 1,2 ****\n  a\n  b\n--- 1,2 ----\n  a\n  b\n";
  const SourceTree tree = tree_with("file", "a\nb\n");
  Files files(tree, false);
  ASSERT_EQ(apply_patch(parse_diff("*** a/file\n--- b/file\n" + hunk).value(), {}, files).kind,
            PatchOutcome::Kind::Applies);
  EXPECT_EQ(*files.text("file"), "a\nb\n");
}

}  // namespace
}  // namespace spacklint::upstream
