
#include "rules/comment_subject.h"
#include "rules/rule.h"

namespace spacklint::rules::unused_suppression {

extern const Rule rule;

namespace {

/// The comment and the space before it, or its whole line if nothing else stands there.
Place comment_with_space(const SourceFile& file, Span comment) {
  const Span line = file.line_at(comment.begin);
  std::uint32_t begin = comment.begin;
  while (begin > line.begin && is_space(file.text()[begin - 1])) --begin;
  if (begin == line.begin && begin > 0) begin = file.line_at(begin - 1).end;
  return {&file, {begin, line.end}};
}

void check(CommentSubject& subject) {
  for (const Suppressions::Entry& entry : subject.comments.entries()) {
    const SourceFile& file = *entry.place.file;
    const Rule* named = rule_named(entry.rule);
    if (entry.used || named == nullptr || named == &rule || !subject.has_judged(*named, file))
      continue;
    Finding& finding = subject.reporter.report(
        entry.place, fmt::format("there is no {} here to ignore", entry.rule), "remove it");
    const std::string_view comment = trim(file.text(entry.comment).substr(1));
    if (comment.starts_with("spacklint:") && comment.ends_with(']') && !contains(comment, ",") &&
        !contains(comment, "#"))
      subject.reporter.offer_fix(finding, Applicability::Safe,
                                 comment_with_space(file, entry.comment), "");
  }
}

}  // namespace

extern const Rule rule = {
    .info = {.name = "unused-suppression",
             .topic = "suppressions",
             .severity = Severity::Warning,
             .summary = "A suppression that suppresses nothing",
             .explanation = R"(
The comment would hide a later mistake on that line. It is checked only if its rule ran, with the
repositories that the rule needs, and never for a rule that solves the whole graph. The safe fix
removes a comment that holds nothing else.)",
             .wrong = R"(depends_on("zlib")  # spacklint: ignore[invalid-spec])",
             .right = R"(depends_on("zlib"))"},
    .check = check};

}  // namespace spacklint::rules::unused_suppression
