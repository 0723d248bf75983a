#include "lint/base/limits.h"
#include "rules/config_subject.h"
#include "rules/rule.h"

namespace spacklint::rules::config_budget {
namespace {

void check(SiteSubject& subject) {
  const auto report = [&](std::string message) {
    subject.allow_same_place();
    subject.report({&subject.configuration.layers().front().file->source, {}}, std::move(message));
  };
  if (subject.configuration.has_run_out())
    report(fmt::format("only {} of the included files were read", limits::kConfigurationFiles));
  if (subject.contents.lists.has_run_out())
    report(fmt::format("the lists stand for over {} specs, so not all were checked",
                       limits::kListedSpecs));
  if (const std::size_t undecided = subject.site_faults().undecided; undecided > 0)
    report(fmt::format("{} ran into a limit of the solver", count_of(undecided, "question")));
}

}  // namespace

extern const Rule rule = {.info = {.name = "config-budget",
                                   .topic = kConfigTopic,
                                   .severity = Severity::Note,
                                   .summary = "An environment that was too large to check whole",
                                   .explanation = R"(
What was reported still holds. The [limits](limits.md) are counted, so the result is the same on every
machine.)"},
                          .check = check};

}  // namespace spacklint::rules::config_budget
