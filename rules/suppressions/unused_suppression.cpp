#include "rules/config_subject.h"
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

/// Reports the unused comments for whose rules `saw_all(const Rule&, const SourceFile&)` holds.
template <typename Test>
void report_unused(Reporter& subject, const SuppressionState& state, Test saw_all) {
  for (const Suppressions::Entry& entry : state.suppressions.entries()) {
    const SourceFile& file = *entry.place.file;
    const bool is_judged = std::ranges::any_of(check_rules(), [&](const Rule* rule) {
      return rule->info.name == entry.rule && !rule->solves_graph && saw_all(*rule, file);
    });
    if (entry.used || !is_judged || !state.selection->runs(entry.rule, file.path()) ||
        entry.rule == "unused-suppression")
      continue;
    Finding& finding = subject.report(
        entry.place, fmt::format("there is no {} here to ignore", entry.rule), "remove it");
    const std::string_view comment = trim(file.text(entry.comment).substr(1));
    if (comment.starts_with("spacklint:") && comment.ends_with(']') && !contains(comment, ",") &&
        !contains(comment, "#"))
      subject.offer_fix(finding, Applicability::Safe, comment_with_space(file, entry.comment), "");
  }
}

void check(Subject& subject) {
  report_unused(subject, subject.shared<SuppressionState>(), [&](const Rule& rule, const auto&) {
    return subject.recipe.unknown == 0 &&
           (subject.index.is_complete() || !rule.reads_other_packages);
  });
}

void check_config(ConfigSubject& subject) {
  report_unused(subject, subject.suppression_state, [&](const Rule& rule, const SourceFile& file) {
    const bool knows_recipes = subject.catalog != nullptr && subject.catalog->index.is_complete();
    // Another environment may need the comments of an included file.
    const bool is_shared = std::ranges::any_of(
        subject.configuration.layers(),
        [&](const auto& each) { return &each.file->source == &file && each.is_included; });
    return !is_shared && subject.configuration.is_complete() &&
           (knows_recipes || !rule.reads_other_packages);
  });
}

}  // namespace

extern const Rule rule = {
    .info = {.name = "unused-suppression",
             .topic = kSuppressionsTopic,
             .severity = Severity::Warning,
             .summary = "A suppression that suppresses nothing",
             .explanation = R"(
It would hide a later mistake on that line. It is judged only if its rule ran, with the repositories
that the rule needs, and never for a rule that solves the whole graph. The safe fix removes a comment
that holds nothing else.)",
             .wrong = R"(depends_on("zlib")  # spacklint: ignore[invalid-spec])",
             .right = R"(depends_on("zlib"))"},
    .check = check,
    .check_config = check_config};

}  // namespace spacklint::rules::unused_suppression
