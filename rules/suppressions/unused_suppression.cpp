#include "rules/rule.h"
#include "rules/support/suppression_state.h"

namespace spacklint::rules::unused_suppression {
namespace {

/// The comment and the space before it, or its whole line if nothing else stands there.
Place comment_with_space(const SourceFile& file, Span comment) {
  const Span line = file.line_at(comment.begin);
  std::uint32_t begin = comment.begin;
  while (begin > line.begin && is_space(file.text()[begin - 1])) --begin;
  if (begin == line.begin && begin > 0) begin = file.line_at(begin - 1).end;
  return {&file, {begin, line.end}};
}

void check(Subject& subject) {
  const auto& state = subject.shared<SuppressionState>();
  const auto& entries = state.suppressions.entries();
  for (const Suppressions::Entry& entry : entries) {
    const bool is_checked = std::ranges::any_of(check_rules(), [&](const Rule* rule) {
      return rule->info.name == entry.rule && !rule->solves_graph;
    });
    // A rule that did not run, or could not see everything, may still need the comment.
    if (entry.used || !is_checked || !state.selection->runs(entry.rule, subject.target.path) ||
        entry.rule == "unused-suppression" || subject.recipe.unknown != 0 ||
        (!subject.index.is_complete() && std::ranges::any_of(check_rules(), [&](const Rule* rule) {
          return rule->info.name == entry.rule && rule->reads_other_packages;
        }))) {
      continue;
    }
    Finding& finding = subject.report(
        entry.place, fmt::format("there is no {} here to ignore", entry.rule), "remove it");
    const std::string_view comment = trim(subject.recipe.file->text(entry.comment).substr(1));
    if (comment.starts_with("spacklint:") && comment.ends_with(']') && !contains(comment, ",") &&
        !contains(comment, "#"))
      subject.offer_fix(finding, Applicability::Safe,
                        comment_with_space(*subject.recipe.file, entry.comment), "");
  }
}

}  // namespace

extern const Rule rule = {{.name = "unused-suppression",
                           .topic = kSuppressionsTopic,
                           .severity = Severity::Warning,
                           .summary = "A suppression that suppresses nothing",
                           .explanation = R"(
It would hide a later mistake on that line. It is judged only if its rule ran, with the repositories
that the rule needs, and never for a rule that solves the whole graph. The safe fix removes a comment
that holds nothing else.)",
                           .wrong = R"(depends_on("zlib")  # spacklint: ignore[invalid-spec])",
                           .right = R"(depends_on("zlib"))"},
                          check};

}  // namespace spacklint::rules::unused_suppression
