#include "rules/rule.h"

namespace spacklint::rules::idle_exclusion {
namespace {

void check(ConfigSubject& subject) {
  for (const auto& [node, sigil] : subject.contents.lists.idle_exclusions()) {
    const std::string meant = fmt::format("{}{}", sigil, trim(node->text.value));
    Finding& finding = subject.report(
        node->place, "this exclusion matches no spec of its matrix, so all of them stay",
        fmt::format("did you mean '{}'?", meant));
    subject.offer_fix(finding, Applicability::Unsafe, node->place,
                      fmt::format("'{}'", replace_all(meant, "'", "''")));
  }
}

}  // namespace

extern const Rule rule = {.info = {.name = "idle-exclusion",
                                   .topic = kConfigTopic,
                                   .severity = Severity::Warning,
                                   .summary = "An exclusion of a matrix that lacks its `^` or `%`",
                                   .explanation = R"(
Without `^` or `%`, the exclusion names a root package. The matrix has no such root, so nothing is
excluded. The unsafe fix adds the sigil. An exclusion that matches nothing in any form is not
reported, since sites share lists of them.)",
                                   .wrong = R"(
specs:
- matrix:
  - [python]
  - [^zlib@1.2, ^zlib@1.3]
  exclude: [zlib@1.2])",
                                   .right = R"(
specs:
- matrix:
  - [python]
  - [^zlib@1.2, ^zlib@1.3]
  exclude: [^zlib@1.2])"},
                          .check = check};

}  // namespace spacklint::rules::idle_exclusion
