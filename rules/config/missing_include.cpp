#include "rules/config_subject.h"
#include "rules/rule.h"

namespace spacklint::rules::missing_include {
namespace {

void check(ConfigSubject& subject) {
  const bool has_optional = subject.contents.target.failing(api::kBefore1) != 0;
  for (const yaml::Node* path : subject.configuration.missing_includes()) {
    subject.report(path->place, fmt::format("there is no '{}' to include", path->text.value),
                   has_optional ? "if it is not always there, give it `optional: true`" : "");
  }
}

}  // namespace

extern const Rule rule = {.info = {.name = "missing-include",
                                   .topic = kConfigTopic,
                                   .severity = Severity::Warning,
                                   .summary = "An included file or folder that does not exist",
                                   .explanation = R"(
Spack stops at it, unless it is optional. It is a warning, since a script may make the file later. A
path is not checked if it depends on the machine or leads out of the checkout.)",
                                   .wrong = R"(
include:
- local.yaml)",
                                   .right = R"(
include:
- {path: local.yaml, optional: true})"},
                          .check = check};

}  // namespace spacklint::rules::missing_include
