#include "lint/report/baseline.h"

#include <gmock/gmock.h>

#include "lint/base/error.h"
#include "lint/base/strings.h"

namespace spacklint {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::ThrowsMessage;

/// One finding for each line of `code`, all with the same message.
std::vector<Finding> findings_on_lines(const std::string& package, const std::string& code) {
  const SourceFile file("/" + package, code);
  std::vector<Finding> findings;
  for (const std::string_view line : split(file.text(), '\n')) {
    const std::size_t begin = trim(line).data() - file.text().data();
    findings.push_back({.rule = "some-rule",
                        .package = package,
                        .location = Location::of({&file, Span::of(begin, begin + 1)}),
                        .message = package + " is wrong"});
  }
  finalize(findings);
  return findings;
}

std::vector<std::string> new_lines(std::vector<Finding> now, std::vector<Finding> before) {
  subtract_findings(now, std::move(before));
  std::vector<std::string> lines;
  lines.reserve(now.size());
  for (const Finding& finding : now) lines.push_back(finding.location.source_line);
  return lines;
}

TEST(NewFindings, ACopyAddedAboveAnOldLineIsTheNewOne) {
  EXPECT_THAT(new_lines(findings_on_lines("a", "new()\nold()"), findings_on_lines("a", "old()")),
              ElementsAre("new()"));
}

TEST(NewFindings, EditingTheLineOfAnOldFindingAddsNothing) {
  EXPECT_THAT(new_lines(findings_on_lines("a", "old(1)"), findings_on_lines("a", "old()")),
              IsEmpty());
}

TEST(NewFindings, CodeThatMovesToAnotherPackageAddsNothing) {
  EXPECT_THAT(new_lines(findings_on_lines("b", "  old()\nnew()"), findings_on_lines("a", "old()")),
              ElementsAre("new()"));
}

TEST(Baseline, AcceptsWhatItWasWrittenFromHoweverItIsSaved) {
  const std::string text = render_baseline(baseline_of(findings_on_lines("a", "one()")));
  for (const std::string& saved : {text, "\xEF\xBB\xBF" + replace_all(text, "\n", "\r\n")}) {
    std::vector<Finding> findings = findings_on_lines("a", "    one()\ntwo()");
    EXPECT_THAT(subtract_baseline(findings, parse_baseline(saved)), ElementsAre(true));
    ASSERT_EQ(findings.size(), 1U);
    EXPECT_EQ(findings[0].location.source_line, "two()");
  }
}

TEST(Baseline, IsSortedWithAFindingOnEachLine) {
  EXPECT_EQ(render_baseline({{"b", "r", "1"}, {"a", "r", "2"}}),
            R"({"version":1,"findings":[
{"package":"a","rule":"r","fingerprint":"2"},
{"package":"b","rule":"r","fingerprint":"1"}
]}
)");
}

TEST(Baseline, RefusesOtherVersionsAndOtherFiles) {
  EXPECT_THAT([&] { parse_baseline(R"({"version":2})"); },
              ThrowsMessage<Error>(HasSubstr("format version 2")));
  EXPECT_THAT([&] { parse_baseline("{\n<<<<<<< HEAD"); },
              ThrowsMessage<Error>(HasSubstr("line 2")));
  EXPECT_THROW(parse_baseline("[]"), Error);
}

}  // namespace
}  // namespace spacklint
