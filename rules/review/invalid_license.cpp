#include "lint/api/licenses.h"
#include "lint/base/regex.h"
#include "rules/rule.h"

namespace spacklint::rules::invalid_license {
namespace {

void check_expression(Subject& subject, const Text& expression, Place site) {
  static const Regex kOperator(
      R"(\s*[()]\s*|\s*\b(?:AND|OR|WITH)\b\s*|\s+(?:and|or|with)\s+|\s*$)");
  const std::string_view text = expression.value;
  for (std::size_t begin = 0; begin < text.size();) {
    const auto match = kOperator.search(text, begin);
    if (!match) return;
    const auto end = static_cast<std::size_t>((*match)[0].data() - text.data());
    const Span span = Span::of(begin, end - (end > begin && text[end - 1] == '+' ? 1 : 0));
    begin = std::max(begin + 1, end + (*match)[0].size());
    const std::string_view name = text.substr(span.begin, span.size());
    const std::string_view meant = api::spdx_identifier_like(name);
    // SPDX compares identifiers without regard to case.
    if (name.empty() || name.starts_with("LicenseRef-") || to_lower(name) == to_lower(meant))
      continue;
    Finding& finding =
        subject.report(expression, span, site, fmt::format("'{}' is no SPDX identifier", name),
                       meant.empty() ? "see https://spdx.org/licenses, or write LicenseRef-NAME"
                                     : fmt::format("did you mean '{}'?", meant));
    if (!meant.empty())
      subject.offer_fix(finding, Applicability::Safe, expression, span, site, std::string(meant));
  }
}

void check(Subject& subject) {
  for (const OtherDirective* line : subject.recipe.others) {
    if (line->license != nullptr && subject.recipe.owns(*line))
      check_expression(subject, *line->license, line->site);
  }
}

}  // namespace

extern const Rule rule = {{.name = "invalid-license",
                           .topic = kReviewTopic,
                           .severity = Severity::Note,
                           .on_by_default = false,
                           .summary = "A licence that is no SPDX expression",
                           .explanation = R"x(
`license()` takes SPDX's identifiers, joined by `AND`, `OR` and `WITH`, and `LicenseRef-NAME` for a
licence that SPDX does not list. The fix mends an identifier whose case or punctuation is off. Source:
Spack's packaging guide, "License information".)x",
                           .wrong = R"x(license("Apache 2.0"))x",
                           .right = R"x(license("Apache-2.0"))x"},
                          check};

}  // namespace spacklint::rules::invalid_license
