#include "rules/config_subject.h"
#include "rules/rule.h"

namespace spacklint::rules::version_as_number {
namespace {

/// Whether the number keeps its text when it is parsed and printed again, as 3.1 does and 3.10 does
/// not.
bool keeps_its_text(const yaml::Node& number) {
  static const Regex kPlain(R"((?:0|[1-9]\d*)(?:\.(?:0|\d*[1-9]))?)");
  return kPlain.search(number.text.value, 0, Regex::Anchor::Both).has_value();
}

void check(ConfigSubject& subject) {
  for (const config::SpecUse& use : subject.contents.uses()) {
    const yaml::Node& node = *use.string->node;
    if (node.kind != yaml::Node::Kind::Float || keeps_its_text(node)) continue;
    const std::string text(node.text.value);
    Finding& finding = subject.report(
        node.place,
        fmt::format("YAML reads {} as the number {}", text, std::strtod(text.c_str(), nullptr)),
        "put it in quotes");
    subject.offer_fix(finding, Applicability::Unsafe, node.text.literal(), '"' + text + '"');
  }
}

}  // namespace

extern const Rule rule = {.info = {.name = "version-as-number",
                                   .topic = kConfigTopic,
                                   .summary = "A version that YAML turns into another number",
                                   .explanation = R"(
Without quotes, YAML reads 3.10 as the number 3.1. The unsafe fix adds the quotes.)",
                                   .wrong = R"(
packages:
  cmake:
    version: [3.30])",
                                   .right = R"(
packages:
  cmake:
    version: ["3.30"])"},
                          .check = check};

}  // namespace spacklint::rules::version_as_number
