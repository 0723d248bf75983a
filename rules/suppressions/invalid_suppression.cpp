#include "rules/config_subject.h"
#include "rules/rule.h"
#include "rules/support/suppression_state.h"

namespace spacklint::rules::invalid_suppression {
namespace {

void report_all(Reporter& subject, const SuppressionState& state) {
  for (const Suppressions::Entry& entry : state.suppressions.entries()) {
    if (entry.rule.empty()) {
      subject.report({entry.place.file, entry.comment}, "this comment names no rule to ignore",
                     "write `# spacklint: ignore[rule-name]`");
    } else if (!state.selection->known.contains(entry.rule)) {
      subject.report(entry.place, fmt::format("there is no rule '{}'", entry.rule),
                     did_you_mean(suggest(entry.rule, state.selection->known)));
    }
  }
}

void check(Subject& subject) { report_all(subject, subject.shared<SuppressionState>()); }

void check_config(ConfigSubject& subject) { report_all(subject, subject.suppression_state); }

}  // namespace

extern const Rule rule = {
    .info = {.name = "invalid-suppression",
             .topic = kSuppressionsTopic,
             .summary = "A suppression that names no rule",
             .explanation = R"(
The comment is not in the form `# spacklint: ignore[rule-name]`, or the name is misspelt, so it
suppresses nothing.)",
             .wrong = R"(depends_on("zlib", when="+zlib")  # spacklint: ignore[unknown-varaint])",
             .right = R"(depends_on("zlib", when="+zlib")  # spacklint: ignore[unknown-variant])"},
    .check = check,
    .check_config = check_config};

}  // namespace spacklint::rules::invalid_suppression
