
#include "rules/comment_subject.h"
#include "rules/rule.h"

namespace spacklint::rules::invalid_suppression {
namespace {

void check(CommentSubject& subject) {
  for (const Suppressions::Entry& entry : subject.comments.entries()) {
    if (entry.rule.empty()) {
      subject.reporter.report({entry.place.file, entry.comment},
                              "this comment names no rule to ignore",
                              "write `# spacklint: ignore[rule-name]`");
    } else if (!subject.known.contains(entry.rule)) {
      subject.reporter.report(entry.place, fmt::format("there is no rule '{}'", entry.rule),
                              did_you_mean(suggest(entry.rule, subject.known)));
    }
  }
}

}  // namespace

extern const Rule rule = {
    .info = {.name = "invalid-suppression",
             .topic = "suppressions",
             .summary = "A suppression that names no rule",
             .explanation = R"(
The comment is not in the form `# spacklint: ignore[rule-name]`, or the name is misspelt, so it
suppresses nothing.)",
             .wrong = R"(depends_on("zlib", when="+zlib")  # spacklint: ignore[unknown-varaint])",
             .right = R"(depends_on("zlib", when="+zlib")  # spacklint: ignore[unknown-variant])"},
    .check = check};

}  // namespace spacklint::rules::invalid_suppression
