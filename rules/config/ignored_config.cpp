#include "rules/config_subject.h"
#include "rules/rule.h"

namespace spacklint::rules::ignored_config {
namespace {

void check_old_compilers(ConfigSubject& subject) {
  const api::Target& target = subject.contents.target;
  const auto& externals = subject.contents.externals();
  const auto compiler = std::ranges::find_if(externals, &config::External::has_programs);
  if (((target.releases | target.tolerated) & api::kBefore1) != 0 || compiler == externals.end())
    return;
  for (const config::Value& section : subject.configuration.values({"compilers"})) {
    if (section.node->items.empty()) continue;
    Finding& finding = subject.report(
        section.key->place, "Spack 1.x reads 'compilers' only if 'packages' has no compiler",
        "make these externals too");
    relate(finding, compiler->spec->node->place, "this is one");
  }
}

void check(ConfigSubject& subject) {
  for (const config::Violation& violation : subject.violations()) {
    if (violation.is_refused() || violation.may_be_new) continue;
    const bool is_unread = violation.kind == config::Violation::Kind::UnreadKey;
    Finding& finding = subject.report(
        violation.node->place, violation.message + (is_unread ? ", so Spack passes it over" : ""),
        violation.help);
    finding.cause = violation.node->text.value;
    if (!violation.replacement.empty()) {
      subject.offer_fix(finding, Applicability::Unsafe, violation.node->text.literal(),
                        violation.replacement);
    }
  }
  check_old_compilers(subject);
}

}  // namespace

extern const Rule rule = {
    .info = {.name = "ignored-config",
             .topic = kConfigTopic,
             .severity = Severity::Warning,
             .summary = "A key that Spack takes, but that has no effect there or is deprecated",
             .explanation = R"(
In some places Spack's schema accepts any key. There a key is reported if it looks like a
misspelling, if a later release refuses it, or if it stands under `config` or `concretizer` and
Spack's code never reads it. The unsafe fix corrects a near miss.)",
             .wrong = R"(
config:
  build_job: 8)",
             .right = R"(
config:
  build_jobs: 8)"},
    .check = check};

}  // namespace spacklint::rules::ignored_config
