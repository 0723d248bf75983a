#include "rules/config_subject.h"
#include "rules/rule.h"

namespace spacklint::rules::duplicate_key {
namespace {

void check(ConfigSubject& subject) {
  const bool is_refused = subject.contents.target.failing(api::before("0.20")) != 0;
  for (const config::Configuration::Layer& layer : subject.configuration.layers()) {
    for (const auto& [first, again] : layer.file->document.repeated_keys()) {
      Finding& finding =
          subject.report(again->place, fmt::format("the key '{}' stands twice", again->text.value),
                         is_refused ? "Spack refuses the file" : "only the last one counts");
      if (!is_refused) finding.severity = Severity::Warning;
      relate(finding, first->place, "it first stands here");
    }
  }
}

}  // namespace

extern const Rule rule = {.info = {.name = "duplicate-key",
                                   .topic = kConfigTopic,
                                   .reports_a_repeat = true,
                                   .summary = "A key that appears twice in one map",
                                   .explanation = R"(
Since 0.20, Spack refuses such a file. An older Spack silently drops the first entry, so for it the
finding is a warning.)",
                                   .wrong = R"(
packages:
  zlib: {require: "@1.3"}
  zlib: {variants: +shared})",
                                   .right = R"(
packages:
  zlib: {require: "@1.3", variants: +shared})"},
                          .check = check};

}  // namespace spacklint::rules::duplicate_key
