#include "rules/config_subject.h"
#include "rules/rule.h"

namespace spacklint::rules::missing_include {
namespace {

void check(ConfigSubject& subject) {
  for (const auto& [path, is_conditional] : subject.configuration.missing_includes()) {
    Finding& finding =
        subject.report(path->place, fmt::format("there is no '{}' to include", path->text.value),
                       "if it is made later or on some hosts only, give it `optional: true`");
    if (subject.contents.target.failing(api::kBefore1) == 0) finding.help.clear();
    if (is_conditional) finding.severity = Severity::Warning;
  }
}

}  // namespace

extern const Rule rule = {.info = {.name = "missing-include",
                                   .topic = kConfigTopic,
                                   .summary = "An included file or folder that does not exist",
                                   .explanation = R"(
Spack stops at it, unless it is optional; under a `when` it is a warning. A path that needs the host,
or leads out of the checkout, is not judged.)",
                                   .wrong = R"(
include:
- local.yaml)",
                                   .right = R"(
include:
- {path: local.yaml, optional: true})"},
                          .check_config = check};

}  // namespace spacklint::rules::missing_include
