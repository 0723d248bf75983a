#include <gmock/gmock.h>

#include <random>

#include "lint/base/strings.h"
#include "tests/support/scratch.h"
#include "upstream/metadata/need.h"
#include "upstream/patch/apply.h"

namespace spacklint::upstream {
namespace {

using Lines = std::vector<std::string>;

/// Inserts and deletes random lines. It uses few distinct lines, so that a hunk nearly fits in many
/// places.
Lines edited(Lines lines, unsigned edits, std::mt19937& random) {
  for (; edits > 0; --edits) {
    const auto at = lines.begin() + static_cast<long>(random() % (lines.size() + 1));
    if (at != lines.end() && random() % 3 == 0) {
      lines.erase(at);
    } else {
      lines.insert(at, std::string(1, static_cast<char>('a' + random() % 6)));
    }
  }
  return lines;
}

std::string text_of(const Lines& lines, bool ends_line) {
  std::string text;
  for (const std::string& line : lines) text += line + "\n";
  return ends_line || text.empty() ? text : text.substr(0, text.size() - 1);
}

TEST(Patch, HasTheVerdictAndTheResultOfGnuPatch) {
  const test::Scratch scratch;
  int applied = 0;
  constexpr int kRounds = 300;
  for (int seed = 0; seed < kRounds; ++seed) {
    std::mt19937 random(seed);
    const Lines old_lines = edited({"a"}, 10 + random() % 60, random);
    const Lines new_lines = edited(old_lines, 1 + random() % 3, random);
    const bool ends_line = random() % 8 != 0;
    const std::string target =
        text_of(edited(random() % 5 == 0 ? new_lines : old_lines, random() % 6, random), ends_line);
    scratch.write("a/file", text_of(old_lines, ends_line));
    scratch.write("b/file", text_of(new_lines, ends_line));
    const std::string style =
        std::string(random() % 4 == 0 ? "-C" : "-U") + std::to_string(1 + random() % 3);
    const std::string patch = scratch.run({"diff", style, "a/file", "b/file"}).out;
    scratch.write("fix.patch", patch);
    scratch.write("tree/file", target);
    const bool is_applied =
        scratch.run({"patch", "-s", "-N", "-p1", "-i", "../fix.patch", "-d", "tree"}).status == 0;

    const SourceTree tree{.names = {"file"}, .texts = {{"file", target}}};
    Files files(tree, false);
    const PatchOutcome outcome = apply_patch(parse_diff(patch).value(), {}, files);
    ASSERT_EQ(outcome.kind == PatchOutcome::Kind::Applies, is_applied) << seed << "\n"
                                                                       << patch << target;
    if (!is_applied) continue;
    ++applied;
    ASSERT_EQ(*files.text("file"), scratch.read("tree/file")) << seed << "\n" << patch;
  }
  EXPECT_THAT(applied, testing::AllOf(testing::Gt(kRounds / 5), testing::Lt(kRounds * 9 / 10)));
}

TEST(Patch, ReadsOddPatchesAsGnuPatchDoes) {
  const std::string text = "one\n\nthree\nfour\n";
  const std::string hunk = "@@ -1,2 +1,2 @@\n-one\n+1\n \n";
  const std::string stars = "*** a/f\n--- b/f\n***************\n";
  const std::string epoch = "\t1970-01-01 00:00:00.000000000 +0000\n";
  const std::vector<std::string> patches = {
      "--- a/f" + epoch + "+++ b/f" + epoch + hunk,
      "--- a/f\n+++ b/f" + epoch + "@@ -1,4 +0,0 @@\n-one\n-\n-three\n-four\n",
      "@@ -x is in the message\n3c3\n--- a/f\n+++ b/f\n" + hunk,
      "--- \"a/caf\\303\\251\"\n+++ \"b/caf\\303\\251\"\n" + hunk,
      "--- a/link\n+++ b/link\n" + hunk,
      "--- a/f\n+++ b/f\n" + hunk + "stray\n@@ -4 +4 @@\n-four\n+4\n",
      "diff --git a/f b/f\n--- a/f\n+++ b/f\n" + hunk +
          "diff --git a/f b/g\ncopy from f\ncopy to g\n--- a/f\n+++ b/g\n" + hunk,
      stars + "*** 1,3 ****\n  one\n-\n  three\n--- 1,2 ----\n",
      stars + "*** 1,3 ****\n! one\n\n  three\n--- 1,4 ----\n!\n! 1\n\n  three\n",
      stars + "*** 1,3 ****\n! one\n\n  three\n--- 1,9 ----\n! 1\n",
      stars + "*** 1,3 ****\n! one\n\n  three\n--- 1,3 ----\n",
  };
  for (const std::string& patch : patches) {
    const test::Scratch scratch;
    SourceTree tree{.names = {"café", "f", "link"}, .links = {{"link", "f"}}};
    for (const std::string name : {"café", "f"})
      scratch.write("tree/" + name, tree.texts[name] = text);
    scratch.run({"ln", "-s", "f", "tree/link"});
    scratch.write("fix.patch", patch);
    const bool is_applied =
        scratch.run({"patch", "-s", "-N", "-p1", "-i", "../fix.patch", "-d", "tree"}).status == 0;

    Files files(tree, false);
    const PatchOutcome outcome = apply_patch(parse_diff(patch).value(), {}, files);
    using Kind = PatchOutcome::Kind;
    EXPECT_EQ(outcome.kind, !is_applied                ? Kind::Fails
                            : contains(patch, "stray") ? Kind::LosesHunks
                                                       : Kind::Applies)
        << patch;
    for (const std::string name : {"café", "f", "g"}) {
      const auto result = scratch.run({"cat", "tree/" + name});
      const std::string* own = files.text(name);
      if (!is_applied) continue;
      EXPECT_EQ(own != nullptr ? *own : "gone", result.status == 0 ? result.out : "gone") << patch;
    }
  }
}

}  // namespace
}  // namespace spacklint::upstream
