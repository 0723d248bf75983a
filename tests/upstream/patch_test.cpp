#include <gmock/gmock.h>

#include <random>

#include "lint/base/strings.h"
#include "tests/support/scratch.h"
#include "upstream/metadata/need.h"
#include "upstream/patch/apply.h"

namespace spacklint::upstream {
namespace {

using Lines = std::vector<std::string>;

/// Few different lines make many places where a hunk nearly fits.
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

}  // namespace
}  // namespace spacklint::upstream
